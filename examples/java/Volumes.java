import dev.gangway.Dim3;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** The demo's input and output. Nothing here uses the device. */
final class Volumes {
  private Volumes() {}

  static Dim3 parseSize(String text) {
    if (!text.matches("[1-9]\\d{0,5}([xX][1-9]\\d{0,5}){2}")) {
      throw new IllegalArgumentException("the size " + text + " is not WxHxD, as in 181x217x181");
    }
    int[] extents = Stream.of(text.split("[xX]")).mapToInt(Integer::parseInt).toArray();
    return new Dim3(extents[0], extents[1], extents[2]);
  }

  static byte[] read(Path file, Dim3 size) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException("there is no file " + file);
    }
    long expected = (long) size.x() * size.y() * size.z();
    if (Files.size(file) != expected) {
      throw new IllegalArgumentException(
          "%s has %d bytes, but that size needs %d%s"
              .formatted(
                  file,
                  Files.size(file),
                  expected,
                  Files.size(file) == 2 * expected ? ": it may be 16-bit" : ""));
    }
    return Files.readAllBytes(file);
  }

  /** A head of nested ellipsoids: skull, brain and two bright spots. */
  static byte[] phantom(Dim3 size) {
    byte[] voxels = new byte[size.x() * size.y() * size.z()];
    for (int i = 0; i < voxels.length; i++) {
      double x = 2.0 * (i % size.x()) / size.x() - 1;
      double y = 2.0 * (i / size.x() % size.y()) / size.y() - 1;
      double z = 2.0 * (i / size.x() / size.y()) / size.z() - 1;
      double head = Math.sqrt(x * x + y * y + z * z);
      double spot = Math.sqrt(Math.pow(Math.abs(x) - 0.25, 2) + y * y / 4 + z * z);
      voxels[i] = (byte) (spot < 0.15 ? 250 : head < 0.8 ? 80 : head < 0.9 ? 150 : 0);
    }
    return voxels;
  }

  /** Writes grey levels, given by pixel number, as a 32-bit BMP with row 0 at the bottom. */
  static void writeBmp(Path file, int width, int height, IntUnaryOperator grey) throws IOException {
    final int fileHeader = 14;
    final int infoHeader = 40;
    var bmp =
        ByteBuffer.allocate(fileHeader + infoHeader + 4 * width * height)
            .order(ByteOrder.LITTLE_ENDIAN);
    bmp.put((byte) 'B')
        .put((byte) 'M')
        .putInt(bmp.capacity())
        .putInt(0)
        .putInt(fileHeader + infoHeader);
    bmp.putInt(infoHeader).putInt(width).putInt(height).putShort((short) 1).putShort((short) 32);
    bmp.position(fileHeader + infoHeader);
    for (int pixel = 0; pixel < width * height; pixel++) {
      bmp.putInt(grey.applyAsInt(pixel) * 0x010101);
    }
    Files.write(file, bmp.array());
  }
}
