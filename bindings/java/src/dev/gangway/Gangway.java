package dev.gangway;

import java.util.function.BiConsumer;

/** The library as a whole: version, settings and log. */
public final class Gangway {
  private static volatile BiConsumer<LogLevel, String> logHandler;

  private Gangway() {}

  /** The version, as "major.minor.patch". */
  public static String getVersion() {
    return Api.gw_library_get_version();
  }

  /** Reads a setting. */
  public static long getSetting(Setting setting) {
    return Api.gw_setting_get(setting);
  }

  /** Changes a setting, for calls that start later. */
  public static void setSetting(Setting setting, long value) {
    Api.gw_setting_set(setting, value);
  }

  /**
   * Sends notices and warnings to {@code handler}, which must not call Gangway, or with null to
   * stderr again. Lines from outside Java's threads, such as the leak report at exit, always go to
   * stderr.
   */
  public static synchronized void setLogHandler(BiConsumer<LogLevel, String> handler) {
    logHandler = handler;
    Api.java_route_log(handler == null ? null : Gangway.class);
  }

  /** The JNI library calls this. */
  static void log(int level, byte[] message) {
    BiConsumer<LogLevel, String> handler = logHandler;
    if (handler != null) {
      handler.accept(LogLevel.of(level), Text.decode(message));
    }
  }
}
