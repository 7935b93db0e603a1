package dev.gangway.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gangway.AddressMode;
import dev.gangway.ArrayFormat;
import dev.gangway.CudaArrayDescriptor;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaException;
import dev.gangway.CudaMipmappedArray;
import dev.gangway.CudaTexObject;
import dev.gangway.CudaTextureDescriptor;
import dev.gangway.FilterMode;
import dev.gangway.MipmapSampling;
import dev.gangway.ResourceView;
import dev.gangway.TextureFlag;
import dev.gangway.ViewFormat;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MipmapTest {
  private static float[] levelsOf(CudaTexObject texture) {
    try (texture;
        var values = CudaDeviceVariable.of(new float[3])) {
      Fixtures.launch("at_level", 3, values, texture);
      return values.toArray();
    }
  }

  @Test
  void aTextureReadsTheLevelsOfItsView() {
    var first = new CudaArrayDescriptor(ArrayFormat.FLOAT, 4, 1, 0, 1, Set.of());
    try (var mipmap = new CudaMipmappedArray(first, 9)) {
      assertEquals(3, mipmap.getLevelCount());
      assertThrows(CudaException.class, () -> mipmap.getLevel(3));
      for (int index = 0; index < 3; index++) {
        try (var level = mipmap.getLevel(index)) {
          level.copyFromHostToThis(Fixtures.filled(4 >> index, 10 * level.getWidth()));
        }
      }
      var sampling =
          new CudaTextureDescriptor(
              AddressMode.CLAMP, FilterMode.POINT, TextureFlag.NORMALIZED_COORDINATES);
      var levels = new MipmapSampling(FilterMode.POINT);
      var coarse = new ResourceView(ViewFormat.SAME, 1, 0, 0, 0);
      assertArrayEquals(
          new float[] {40, 20, 10}, levelsOf(new CudaTexObject(mipmap, sampling, levels)));
      assertArrayEquals(
          new float[] {20, 10, 10}, levelsOf(new CudaTexObject(mipmap, sampling, levels, coarse)));
    }
  }
}
