package dev.gangway;

import java.nio.charset.StandardCharsets;

/** Between Java's strings and C's UTF-8 ones. */
final class Text {
  private Text() {}

  static byte[] encode(String name, String text) {
    return text == null ? null : encodeAll(name, text);
  }

  /** The strings one after another, each with its NUL. */
  static byte[] encodeAll(String name, String... texts) {
    var joined = new StringBuilder();
    for (String text : texts) {
      if (text.indexOf('\0') >= 0) {
        throw new IllegalArgumentException(
            name + " holds a NUL character, where C would cut it short");
      }
      joined.append(text).append('\0');
    }
    return joined.toString().getBytes(StandardCharsets.UTF_8);
  }

  static String decode(byte[] bytes) {
    return new String(bytes, StandardCharsets.UTF_8);
  }

  /** The same for text that ends in a NUL. */
  static String decodeTerminated(byte[] bytes) {
    return new String(bytes, 0, bytes.length - 1, StandardCharsets.UTF_8);
  }
}
