package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.assertMentions;
import static dev.gangway.tests.Fixtures.kernel;
import static dev.gangway.tests.Fixtures.launch;
import static dev.gangway.tests.Fixtures.volume;
import static dev.gangway.tests.Fixtures.volumeArray;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.gangway.AddressMode;
import dev.gangway.ArrayFlag;
import dev.gangway.ArrayFormat;
import dev.gangway.CudaArray1D;
import dev.gangway.CudaArray2D;
import dev.gangway.CudaArray3D;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaPitchedDeviceVariable;
import dev.gangway.CudaResourceDesc;
import dev.gangway.CudaSurfObject;
import dev.gangway.CudaTexObject;
import dev.gangway.CudaTextureDescriptor;
import dev.gangway.Dim3;
import dev.gangway.ElementType;
import dev.gangway.FilterMode;
import dev.gangway.FloatResidentArray;
import dev.gangway.Gangway;
import dev.gangway.TextureFlag;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SurfaceAndTextureTest {
  private static final Dim3 VOLUME = new Dim3(5, 3, 2);
  private static final CudaTextureDescriptor NEAREST =
      new CudaTextureDescriptor(AddressMode.CLAMP, FilterMode.POINT);

  @Test
  void kernelsWriteBytesFloatsAndVectors() {
    try (var bytes = number("number_bytes", ArrayFormat.UINT8, 1);
        var floats = number("number_floats", ArrayFormat.FLOAT, 1);
        var vectors = number("number_float4s", ArrayFormat.FLOAT, 4)) {
      byte[] narrow = new byte[30];
      bytes.copyFromThisToHost(narrow);
      float[] wide = ArrayTest.cells(vectors);
      assertArrayEquals(volume(), ArrayTest.cells(floats));
      for (int i = 0; i < 30; i++) {
        assertEquals(volume()[i], narrow[i]);
        assertEquals(volume()[i], wide[4 * i + 3]);
      }
    }
  }

  @Test
  void aSurfaceKeepsItsArray() {
    var line = new CudaArray1D(ArrayFormat.FLOAT, 3, 1);
    var plane = new CudaArray2D(ArrayFormat.FLOAT, 3, 2, 1);
    line.copyFromHostToThis(new float[] {7, 8, 9});
    plane.copyFromHostToThis(new float[] {1, 2, 3, 4, 5, 6});
    try (var overLine = new CudaSurfObject(line);
        var overPlane = new CudaSurfObject(plane);
        var out = new FloatResidentArray(1)) {
      line.close();
      plane.close();
      launch("read_1d", 1, overLine, 1, out);
      assertEquals(8, out.get(0));
      launch("read_2d", 1, overPlane.getSurfObject(), 2, 0, out);
      assertEquals(3, out.get(0));
    }
  }

  @Test
  void aSurfaceIsMadeFromAResourceAndReportsIt() {
    try (var array = volumeArray();
        var surface = new CudaSurfObject(new CudaResourceDesc(array.getCuArray()));
        var shared = CudaSurfObject.fromHandle(surface.getHandle());
        var same = shared.getArray()) {
      assertEquals(new CudaResourceDesc(array.getCuArray()), surface.getResDesc());
      assertArrayEquals(volume(), ArrayTest.cells(same));
    }
  }

  @Test
  void aTextureReadsEveryCell() {
    try (var array = volumeArray();
        var texture = new CudaTexObject(array, NEAREST);
        var sample = kernel("sample_3d", VOLUME);
        var out = new FloatResidentArray(30)) {
      sample.run(texture, out);
      assertArrayEquals(volume(), out.toArray());
    }
  }

  @Test
  void aThousandTexturesComeAndGo() {
    try (var array = volumeArray()) {
      for (int i = 0; i < 1000; i++) {
        try (var texture = new CudaTexObject(array, NEAREST);
            var shared = CudaTexObject.fromHandle(texture.getHandle())) {
          assertEquals(NEAREST, shared.getTexDesc());
        }
      }
    }
  }

  @Test
  void aTextureFiltersAndHasABorder() {
    var sampling =
        new CudaTextureDescriptor(
            AddressMode.BORDER,
            AddressMode.CLAMP,
            AddressMode.CLAMP,
            FilterMode.LINEAR,
            Set.of(TextureFlag.NORMALIZED_COORDINATES),
            0,
            List.of(9f, 8f, 7f, 6f));
    try (var array = new CudaArray2D(ArrayFormat.FLOAT, 2, 1, 1);
        var texture = new CudaTexObject(array, sampling);
        var out = new FloatResidentArray(1)) {
      array.copyFromHostToThis(new float[] {2, 4});
      assertEquals(sampling, texture.getTexDesc());
      launch("sample_2d", 1, texture, 0.5f, 0.5f, out);
      assertEquals(3, out.get(0));
      launch("sample_2d", 1, texture.getTexObject(), -3f, 0.5f, out);
      assertEquals(9, out.get(0));
    }
  }

  @Test
  void texturesReadLinearAndPitchedMemory() {
    try (var flat = CudaDeviceVariable.of(volume());
        var rows = new CudaPitchedDeviceVariable<>(ElementType.FLOAT32, 5, 6);
        var overFlat = new CudaTexObject(flat, ArrayFormat.FLOAT, 1, NEAREST);
        var overRows = new CudaTexObject(rows, ArrayFormat.FLOAT, 1, NEAREST);
        var out = new FloatResidentArray(1)) {
      rows.copyToDevice(volume());
      launch("fetch", 1, overFlat, 29, out);
      assertEquals(124, out.get(0));
      launch("sample_2d", 1, overRows, 2.5f, 4.5f, out);
      assertEquals(112, out.get(0));
    }
  }

  @Test
  void warningsReachTheLogHandler() {
    List<String> lines = new ArrayList<>();
    try (var array = volumeArray()) {
      Gangway.setLogHandler((level, line) -> lines.add(level + " " + line));
      new CudaTexObject(array, new CudaTextureDescriptor(AddressMode.WRAP, FilterMode.POINT))
          .close();
    } finally {
      Gangway.setLogHandler(null);
    }
    assertMentions(String.join("\n", lines), "WARNING", "clamp");
  }

  private static CudaArray3D number(String name, ArrayFormat format, int channels) {
    var array = new CudaArray3D(format, 5, 3, 2, channels, ArrayFlag.SURFACE);
    try (var surface = new CudaSurfObject(array);
        var kernel = kernel(name, VOLUME)) {
      kernel.run(surface);
    }
    return array;
  }
}
