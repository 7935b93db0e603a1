package dev.gangway;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Loads the JNI library, and libgangway from beside it unless the process has that already. */
final class NativeLibrary {
  private static final String FOLDER_PROPERTY = "dev.gangway.library.path";
  private static final String TEMPORARY_PROPERTY = "dev.gangway.tmpdir";
  private static final String FOLDER_PREFIX = "gangway-jni";
  private static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");
  private static final String JNI_LIBRARY = System.mapLibraryName("gangway_jni");
  private static final String LIBRARY = WINDOWS ? "gangway_native.dll" : "libgangway.so.0";
  private static final List<String> FILES = List.of(JNI_LIBRARY, LIBRARY);

  private NativeLibrary() {}

  static void load() {
    String folder = System.getProperty(FOLDER_PROPERTY);
    if (folder != null) {
      loadFrom(Path.of(folder).toAbsolutePath());
    } else {
      loadFromJar();
    }
    String found = Gangway.getVersion();
    if (!found.equals(Build.VERSION)) {
      throw new UnsatisfiedLinkError(
          "Gangway " + Build.VERSION + " for Java found libgangway " + found);
    }
  }

  private static void loadFrom(Path folder) {
    String jni = folder.resolve(JNI_LIBRARY).toString();
    try {
      System.load(jni);
    } catch (UnsatisfiedLinkError noLibraryYet) {
      if (!WINDOWS) {
        throw noLibraryYet;
      }
      // Windows does not look beside a library for those that it needs.
      System.load(folder.resolve(LIBRARY).toString());
      System.load(jni);
    }
  }

  // A new private folder each time, so that class loaders, processes and users never share a file.
  private static void loadFromJar() {
    String platform =
        (WINDOWS ? "Windows" : System.getProperty("os.name")) + "-" + System.getProperty("os.arch");
    String resources = "/META-INF/native/" + platform + "/";
    if (NativeLibrary.class.getResource(resources + JNI_LIBRARY) == null) {
      throw new UnsatisfiedLinkError(
          "This Gangway jar has no native library for "
              + platform
              + ". Gangway runs on Linux-amd64, Linux-aarch64 and Windows-amd64");
    }
    Path parent =
        Path.of(System.getProperty(TEMPORARY_PROPERTY, System.getProperty("java.io.tmpdir")));
    try {
      Path folder = Files.createTempDirectory(parent, FOLDER_PREFIX).toAbsolutePath();
      try {
        for (String file : FILES) {
          try (InputStream content = NativeLibrary.class.getResourceAsStream(resources + file)) {
            Files.copy(content, folder.resolve(file));
          }
        }
        loadFrom(folder);
      } finally {
        remove(folder);
      }
      if (WINDOWS) {
        removeLeftovers(parent);
      }
    } catch (IOException | UnsatisfiedLinkError cause) {
      var error =
          new UnsatisfiedLinkError(
              String.format(
                  "Gangway cannot load its native libraries through %s: %s. Set %s to a folder that"
                      + " may hold programs, or %s to one that has them",
                  parent, cause, TEMPORARY_PROPERTY, FOLDER_PROPERTY));
      error.initCause(cause);
      throw error;
    }
  }

  /** Windows cannot delete a loaded library, so each process removes what earlier ones left. */
  private static void removeLeftovers(Path parent) {
    // A new folder's process may be about to load from it.
    Instant recent = Instant.now().minus(Duration.ofMinutes(10));
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, FOLDER_PREFIX + "*")) {
      for (Path folder : folders) {
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
            && Instant.ofEpochMilli(folder.toFile().lastModified()).isBefore(recent)) {
          remove(folder);
        }
      }
    } catch (IOException ignored) {
      // They only take up room.
    }
  }

  /** Removes what it can. */
  private static void remove(Path folder) {
    FILES.forEach(file -> folder.resolve(file).toFile().delete());
    folder.toFile().delete();
  }
}
