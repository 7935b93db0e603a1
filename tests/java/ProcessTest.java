package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.assertMentions;
import static dev.gangway.tests.Fixtures.onThreads;
import static dev.gangway.tests.Fixtures.path;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.gangway.FloatResidentArray;
import dev.gangway.Gangway;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("process")
class ProcessTest {
  private static final boolean WINDOWS = OS.WINDOWS.isCurrentOs();
  private static final String LIBRARY = WINDOWS ? "gangway_native.dll" : "libgangway.so.0";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"return", "exit"})
  void exitIsCleanAndListsEachLeakOnce(String how) throws IOException {
    String report = scenario(how, Map.of("GANGWAY_LEAKS", "1"));
    assumeFalse(
        how.equals("return") && WINDOWS && System.getenv("WINEPREFIX") != null,
        "Wine can cut a DLL's destructors short when threads end just as the process does");
    for (String label :
        List.of(
            "array",
            "variable \uD83D\uDE00",
            "stream",
            "surface",
            "texture",
            "event",
            "kernel",
            "resident")) {
      assertEquals(
          1, report.lines().filter(line -> line.contains("left-" + label)).count(), report);
    }
    assertMentions(report, "Scenarios.leaveWorkQueued(Scenarios.java:");
  }

  @Test
  void aLostDeviceFailsWorkButNotClose() throws IOException {
    scenario("trap", Map.of());
  }

  @Test
  void aBigEndianStructIsWarnedOfOnce() throws IOException {
    scenario("big-endian", Map.of());
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseSerialGC", "-XX:+UseG1GC"})
  void forgottenMemoryIsFoundWhileOtherThreadsCopyArrays(String collector) throws IOException {
    passed(child("busy-collector", Map.of(), collector));
  }

  @Test
  void forgottenViewsOfClosedArraysBringCollections() throws IOException {
    passed(child("forgotten-views", Map.of(), "-Xms64m"));
  }

  @Test
  void exitDoesNotHangOnPendingFutures() throws IOException {
    scenario("pending-futures", Map.of());
  }

  @Test
  void worksAcrossTwoHostDevices() throws IOException {
    scenario("two-devices", Map.of("GANGWAY_DEVICE", "host", "GANGWAY_HOST_DEVICES", "2"));
  }

  @Test
  void askingForAnAbsentGpuFailsTheSameWayTwice() throws IOException {
    scenario("no-such-device", Map.of("GANGWAY_DEVICE", "cuda:99"));
  }

  @Test
  void theQuickStartPrintsItsResult() throws IOException {
    assertMentions(passed(example("QuickStart")), "[2.0, 4.0, 6.0]");
  }

  @Test
  void theDemoMakesAPhantom() throws IOException {
    assertMentions(
        passed(example("Demo", "--out", folder.resolve("new").toString())), "device: ", "smooth");
    assertEquals(128 * 160 * 96, Files.size(folder.resolve("new/smoothed.raw")));
  }

  @Test
  void manyProcessesUnpackAtOnceAndLeaveNoFile() throws IOException {
    onThreads(
        4,
        thread -> {
          try {
            passed(loadWith("-Ddev.gangway.tmpdir=" + folder));
          } catch (IOException failure) {
            throw new UncheckedIOException(failure);
          }
        });
    if (WINDOWS) {
      // Each process leaves its own, for a later one to remove.
      for (File left : folder.toFile().listFiles()) {
        assertTrue(left.setLastModified(1000));
      }
      passed(loadWith("-Ddev.gangway.tmpdir=" + folder));
    }
    assertEquals(WINDOWS ? 1 : 0, folder.toFile().list().length);
  }

  @Test
  void anUnsupportedPlatformIsNamed() throws IOException {
    assertMentions(loadWith("-Dos.arch=riscv64").output(), "UnsatisfiedLinkError", "-riscv64");
  }

  @Test
  void aPropertyNamesTheFolderOfTheLibraries() throws IOException {
    Jvm.Result unusable = loadWith("-Ddev.gangway.tmpdir=" + folder.resolve("absent"));
    assertMentions(unusable.output(), "UnsatisfiedLinkError", "dev.gangway.library.path");
    unpackLibraries();
    passed(
        loadWith(
            "-Ddev.gangway.tmpdir=" + folder.resolve("absent"),
            "-Ddev.gangway.library.path=" + folder));
  }

  @Test
  void aLibraryOfAnotherVersionIsRefused() throws IOException {
    unpackLibraries();
    Path library = folder.resolve(LIBRARY);
    String version = Gangway.getVersion();
    String other = "X" + version.substring(1);
    String content = Files.readString(library, StandardCharsets.ISO_8859_1);
    Files.writeString(
        library, content.replace(version + "\0", other + "\0"), StandardCharsets.ISO_8859_1);
    assertMentions(
        loadWith("-Ddev.gangway.library.path=" + folder).output(),
        "UnsatisfiedLinkError",
        version,
        other);
  }

  @Test
  void twoClassLoadersShareOneLibrary() throws ReflectiveOperationException, IOException {
    URL[] jar = {path("GANGWAY_JAR").toUri().toURL()};
    try (var array = new FloatResidentArray(1);
        var loader = new URLClassLoader(jar, null)) {
      array.set(0, 7);
      Class<?> other = loader.loadClass(FloatResidentArray.class.getName());
      assertNotEquals(FloatResidentArray.class, other);
      Object shared = other.getMethod("fromHandle", long.class).invoke(null, array.getHandle());
      assertEquals(7f, other.getMethod("get", long.class).invoke(shared, 0L));
      other.getMethod("close").invoke(shared);
    }
  }

  private void unpackLibraries() throws IOException {
    String platform = (WINDOWS ? "Windows-" : "Linux-") + System.getProperty("os.arch");
    for (String file : List.of(System.mapLibraryName("gangway_jni"), LIBRARY)) {
      try (InputStream content =
          Gangway.class.getResourceAsStream("/META-INF/native/" + platform + "/" + file)) {
        Files.copy(content, folder.resolve(file));
      }
    }
  }

  private static Jvm.Result loadWith(String... properties) throws IOException {
    return child(
        "two-devices", Map.of("GANGWAY_DEVICE", "host", "GANGWAY_HOST_DEVICES", "2"), properties);
  }

  private static String scenario(String name, Map<String, String> environment) throws IOException {
    return passed(child(name, environment));
  }

  private static Jvm.Result child(
      String scenario, Map<String, String> environment, String... options) throws IOException {
    return run(
        environment,
        List.of(options),
        List.of("-cp", System.getProperty("java.class.path"), Scenarios.class.getName(), scenario));
  }

  private static Jvm.Result example(String... command) throws IOException {
    return run(
        Map.of(),
        List.of(
            "-p",
            path("GANGWAY_JAR").toString(),
            "--add-modules",
            "dev.gangway",
            "-cp",
            path("GANGWAY_EXAMPLES").toString()),
        List.of(command));
  }

  private static Jvm.Result run(
      Map<String, String> environment, List<String> first, List<String> rest) throws IOException {
    return Jvm.run(
        environment,
        line -> {},
        Stream.concat(first.stream(), rest.stream()).toArray(String[]::new));
  }

  private static String passed(Jvm.Result result) {
    assertTrue(result.exitCode() == 0 && !result.hasJniWarning(), result.output());
    return result.output();
  }
}
