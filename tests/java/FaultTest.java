package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.assertMentions;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gangway.CudaContext;
import dev.gangway.CudaException;
import dev.gangway.CudaKernel;
import dev.gangway.CudaModule;
import dev.gangway.DeviceType;
import dev.gangway.Dim3;
import dev.gangway.FloatResidentArray;
import dev.gangway.Status;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case loses the host device, and the next needs it whole. */
class FaultTest {
  private static final String SOURCE =
      """
      extern "C" __global__ void fill(float* image) {
        image[blockIdx.x * blockDim.x + threadIdx.x] = 1;
      }
      """;

  private final CudaContext context = new CudaContext();

  @AfterEach
  void resetTheDevice() {
    context.reset();
    context.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {256, 1024})
  void anOverrunFailsItsTestAndNoOther(int threads) {
    assumeTrue(context.getDeviceType() == DeviceType.HOST, "is about the host device");
    try (var module = CudaModule.compile(SOURCE);
        var fill = new CudaKernel("fill", module);
        var image = new FloatResidentArray(1000)) {
      image.setLabel("image");
      fill.setGridDimensions(new Dim3(4));
      fill.setBlockDimensions(new Dim3(250));
      fill.run(image);
      assertArrayEquals(Fixtures.filled(1000, 1), image.toArray());

      fill.setBlockDimensions(new Dim3(threads));
      var fault = assertThrows(CudaException.class, () -> fill.run(image));
      assertEquals(Status.DEVICE_LOST, fault.getStatus());
      assertMentions(
          fault.getMessage(),
          "kernel fill, block (%d, 0, 0), thread (%d, 0, 0)"
              .formatted(1000 / threads, 1000 % threads),
          "a write of 4 bytes at offset 4000 is outside buffer \"image\" of 4000 bytes at ",
          ":2");
    }
  }
}
