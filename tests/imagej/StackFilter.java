import dev.gangway.ArrayFlag;
import dev.gangway.ArrayFormat;
import dev.gangway.CudaArray3D;
import dev.gangway.CudaKernel;
import dev.gangway.CudaSurfObject;
import dev.gangway.Dim3;
import ij.ImageStack;
import ij.plugin.Filters3D;
import java.util.Arrays;
import java.util.Random;

/** Filters a real ImageJ stack with a kernel, and compares that with ImageJ's own 3D filter. */
public final class StackFilter {
  private static final String SOURCE =
      """
      extern "C" __global__ void maximum(cudaSurfaceObject_t input, cudaSurfaceObject_t output) {
        const int x = threadIdx.x, y = blockIdx.x, z = blockIdx.y;
        unsigned short most = 0;
        for (int i = 0; i < 27; ++i) {
          const unsigned short value = surf3Dread<unsigned short>(
              input, 2 * (x + i % 3 - 1), y + i / 3 % 3 - 1, z + i / 9 - 1, cudaBoundaryModeZero);
          if (value > most) most = value;
        }
        surf3Dwrite(most, output, 2 * x, y, z);
      }\
      """;

  private StackFilter() {}

  /** Exits with 1 if the two differ. */
  public static void main(String[] args) {
    final int width = 37;
    final int height = 21;
    final int depth = 9;
    var random = new Random(1);
    // Built slice by slice, as ImageJ's readers do, which leaves nulls at the end of its array.
    var stack = new ImageStack(width, height);
    for (int z = 0; z < depth; z++) {
      short[] slice = new short[width * height];
      for (int i = 0; i < slice.length; i++) {
        slice[i] = (short) random.nextInt();
      }
      stack.addSlice(null, slice);
    }

    ImageStack filtered = ImageStack.create(width, height, depth, 16);
    try (var maximum = CudaKernel.compile(SOURCE, "maximum");
        var input =
            new CudaArray3D(ArrayFormat.UINT16, width, height, depth, 1, ArrayFlag.SURFACE);
        var output =
            new CudaArray3D(ArrayFormat.UINT16, width, height, depth, 1, ArrayFlag.SURFACE);
        var from = new CudaSurfObject(input);
        var to = new CudaSurfObject(output)) {
      input.copyFromHostToThis(stack.getImageArray());
      maximum.setGridDimensions(new Dim3(height, depth));
      maximum.setBlockDimensions(new Dim3(width));
      maximum.run(from, to);
      output.copyFromThisToHost(filtered.getImageArray());
    }

    // An ellipsoid of this radius holds just the 3 x 3 x 3 neighbours.
    ImageStack expected = Filters3D.filter(stack, Filters3D.MAX, 1.8f, 1.8f, 1.8f);
    for (int z = 1; z <= depth; z++) {
      if (!Arrays.equals((short[]) expected.getPixels(z), (short[]) filtered.getPixels(z))) {
        System.err.println("slice " + z + " differs from ImageJ's");
        System.exit(1);
      }
    }
    System.exit(0);
  }
}
