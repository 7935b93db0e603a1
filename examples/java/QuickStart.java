import dev.gangway.CudaKernel;
import dev.gangway.Dim3;
import dev.gangway.FloatResidentArray;
import java.util.Arrays;

/** The shortest useful program: one kernel over a resident array. */
public final class QuickStart {
  private QuickStart() {}

  /** Runs the example. */
  public static void main(String[] args) {
    String source = "extern \"C\" __global__ void twice(float* x) { x[threadIdx.x] *= 2; }";
    try (var twice = CudaKernel.compile(source, "twice");
        var values = new FloatResidentArray(3)) {
      values.set(0, new float[] {1, 2, 3});
      twice.setBlockDimensions(new Dim3(3));
      twice.run(values); // Uploads what changed.
      System.out.println(Arrays.toString(values.toArray())); // Downloads: [2.0, 4.0, 6.0]
    }
  }
}
