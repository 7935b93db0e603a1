package dev.gangway.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.gangway.CudaKernel;
import dev.gangway.Dim3;
import dev.gangway.IntResidentArray;
import org.junit.jupiter.api.Test;

class LaunchTest {
  @Test
  void aLaunchBringsItsOwnShapeAndLeavesTheKernelsAlone() {
    var source = "extern \"C\" __global__ void k(int* v) { v[0] = gridDim.y; v[1] = blockDim.x; }";
    try (var kernel = CudaKernel.compile(source, "k");
        var shape = new IntResidentArray(2)) {
      kernel.launch(null, new Dim3(1, 2, 1), new Dim3(3), shape);
      assertArrayEquals(new int[] {2, 3}, new int[] {shape.get(0), shape.get(1)});
      assertEquals(new Dim3(1), kernel.getBlockDimensions());
    }
  }
}
