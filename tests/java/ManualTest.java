package dev.gangway.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.gangway.ArrayFormat;
import dev.gangway.CopyEndpoint;
import dev.gangway.CudaArray3D;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaMemCpy3D;
import dev.gangway.CudaStream;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of docs/java.md. */
class ManualTest {
  @TempDir Path folder;

  @Test
  void copies() {
    float[] voxels = Fixtures.volume();
    float[] box = new float[4];
    try (var volume = new CudaArray3D(ArrayFormat.FLOAT, 5, 3, 2, 1)) {
      volume.copyFromHostToThis(voxels);
      var from = CopyEndpoint.of(volume).at(1, 1, 1);
      var to = CopyEndpoint.of(FloatBuffer.wrap(box));
      CudaMemCpy3D.inTexels(from, to, 2, 2, 1).run();
    }
    assertArrayEquals(new float[] {111, 112, 121, 122}, box);
  }

  @Test
  void streams() {
    try (var scale = Fixtures.kernel("scale", 2)) {
      float[] result;
      try (var stream = new CudaStream();
          var values = CudaDeviceVariable.of(new float[] {1, 2})) {
        scale.runAsync(stream, values, 10f);
        result = stream.whenDone().thenApply(done -> values.toArray()).join();
      }
      assertArrayEquals(new float[] {10, 20}, result);
    }
  }
}
