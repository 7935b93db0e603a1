package dev.gangway;

import java.util.function.BiConsumer;

/** Passes notices and warnings to the user's handler. */
final class Log {
  private static volatile BiConsumer<LogLevel, String> handler;

  private Log() {}

  static void sendTo(BiConsumer<LogLevel, String> newHandler) {
    handler = newHandler;
    Api.java_route_log(newHandler == null ? null : Log.class);
  }

  static void warn(String message) {
    BiConsumer<LogLevel, String> current = handler;
    if (current != null) {
      current.accept(LogLevel.WARNING, message);
    } else {
      System.err.println("gangway: " + message);
    }
  }

  /** The JNI library calls this. */
  static void log(int level, byte[] message) {
    BiConsumer<LogLevel, String> current = handler;
    if (current != null) {
      current.accept(LogLevel.of(level), Text.decode(message));
    }
  }
}
