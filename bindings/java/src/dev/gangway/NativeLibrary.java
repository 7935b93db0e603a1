package dev.gangway;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/**
 * Loads the JNI library, which finds libgangway beside itself unless the process has it already.
 */
final class NativeLibrary {
  private static final String FOLDER_PROPERTY = "dev.gangway.library.path";
  private static final String TEMPORARY_PROPERTY = "dev.gangway.tmpdir";
  private static final String JNI_LIBRARY = "libgangway_jni.so";
  private static final List<String> FILES = List.of(JNI_LIBRARY, "libgangway.so.0");

  private NativeLibrary() {}

  static void load() {
    String folder = System.getProperty(FOLDER_PROPERTY);
    if (folder != null) {
      System.load(Path.of(folder, JNI_LIBRARY).toAbsolutePath().toString());
    } else {
      loadFromJar();
    }
    String found = Gangway.getVersion();
    if (!found.equals(Build.VERSION)) {
      throw new UnsatisfiedLinkError(
          "Gangway " + Build.VERSION + " for Java found libgangway " + found);
    }
  }

  // A new private folder each time, so that class loaders, processes and users never share a file.
  private static void loadFromJar() {
    String platform = System.getProperty("os.name") + "-" + System.getProperty("os.arch");
    Path parent =
        Path.of(System.getProperty(TEMPORARY_PROPERTY, System.getProperty("java.io.tmpdir")));
    try {
      Path folder = Files.createTempDirectory(parent, "gangway").toAbsolutePath();
      try {
        for (String file : FILES) {
          extract("/META-INF/native/" + platform + "/" + file, folder.resolve(file));
        }
        System.load(folder.resolve(JNI_LIBRARY).toString());
      } finally {
        for (String file : FILES) {
          Files.deleteIfExists(folder.resolve(file));
        }
        Files.delete(folder);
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

  private static void extract(String resource, Path target) throws IOException {
    try (InputStream content = NativeLibrary.class.getResourceAsStream(resource)) {
      if (content == null) {
        throw new NoSuchFileException(resource, null, "not in the jar");
      }
      Files.copy(content, target);
    }
  }
}
