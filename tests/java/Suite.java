package dev.gangway.tests;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs JUnit in a second JVM under -Xcheck:jni, since only a parent can see that option's warnings.
 * Arguments: a tag expression, then the jars to run with.
 */
public final class Suite {
  private Suite() {}

  /** Exits with 0 if every test passed with no warning. */
  public static void main(String[] args) throws IOException {
    List<String> jars = new ArrayList<>(List.of(args).subList(1, args.length));
    jars.add(System.getProperty("java.class.path"));
    Jvm.Result result =
        Jvm.run(
            Map.of(),
            System.out::println,
            "-Xmx512m",
            "-cp",
            String.join(File.pathSeparator, jars),
            "dev.gangway.tests.Runner",
            args[0]);
    System.exit(result.exitCode() == 0 && !result.hasJniWarning() ? 0 : 1);
  }
}
