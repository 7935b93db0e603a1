package dev.gangway.tests;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Starts another JVM, under -Xcheck:jni, and waits for it. */
final class Jvm {
  private static final int PATIENCE_SECONDS = 240;

  record Result(int exitCode, String output) {
    boolean hasJniWarning() {
      return output
          .lines()
          .anyMatch(
              line -> line.matches("(WARNING in native|WARNING: JNI|Warning: |FATAL ERROR).*"));
    }
  }

  private Jvm() {}

  static Result run(Map<String, String> environment, Consumer<String> echo, String... arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xcheck:jni"));
    command.addAll(List.of(arguments));
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(environment);
    Process child = builder.start();
    CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .execute(child::destroyForcibly);
    try (BufferedReader lines = child.inputReader(StandardCharsets.UTF_8)) {
      String output = lines.lines().peek(echo).collect(Collectors.joining("\n"));
      return new Result(child.onExit().join().exitValue(), output);
    }
  }
}
