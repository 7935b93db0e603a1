import dev.gangway.ArrayFlag;
import dev.gangway.ArrayFormat;
import dev.gangway.CudaArray3D;
import dev.gangway.CudaContext;
import dev.gangway.CudaKernel;
import dev.gangway.CudaModule;
import dev.gangway.CudaSurfObject;
import dev.gangway.Dim3;
import dev.gangway.ElementType;
import dev.gangway.FloatZeroCopyResidentArray;
import dev.gangway.NpyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Smooths an 8-bit volume on the device, and projects it along z. */
public final class Demo {
  private static final String USAGE = "usage: demo [FILE.npy | FILE WxHxD] [--out DIR]";
  private static final Dim3 PHANTOM_SIZE = new Dim3(128, 160, 96);
  private static long stepStart;

  private Demo() {}

  /** Runs the demo. */
  public static void main(String[] args) {
    try {
      run(new ArrayList<>(List.of(args)));
    } catch (IOException | RuntimeException failure) {
      System.err.println(
          "demo: " + (failure instanceof IOException ? failure : failure.getMessage()));
      System.exit(1);
    }
  }

  private static void run(List<String> args) throws IOException {
    Path out = Path.of("out");
    int option = args.indexOf("--out");
    if (option >= 0 && option + 1 < args.size()) {
      args.remove(option);
      out = Path.of(args.remove(option));
    }
    if (args.size() == 1 && args.get(0).endsWith(".npy")) {
      NpyFile file = NpyFile.open(Path.of(args.get(0)));
      long[] shape = file.getShape();
      if (shape.length != 3) {
        throw new IllegalArgumentException(args.get(0) + " has " + shape.length + " axes, not 3");
      }
      try (var voxels = file.load(ElementType.UINT8, 0, shape[0])) {
        var size = new Dim3((int) shape[2], (int) shape[1], (int) shape[0]);
        process(voxels.toArray(), size, Files.createDirectories(out));
      }
      return;
    }
    if (!args.isEmpty() && args.size() != 2) {
      throw new IllegalArgumentException(USAGE);
    }
    Dim3 size = args.isEmpty() ? PHANTOM_SIZE : Volumes.parseSize(args.get(1));
    byte[] voxels =
        args.isEmpty() ? Volumes.phantom(size) : Volumes.read(Path.of(args.get(0)), size);
    process(voxels, size, Files.createDirectories(out));
  }

  private static void process(byte[] voxels, Dim3 size, Path out) throws IOException {
    int width = size.x();
    int height = size.y();
    int depth = size.z();
    stepStart = System.nanoTime();
    try (var context = new CudaContext();
        var module = new CudaModule(besideDemo("volume.cu"));
        var smooth = new CudaKernel("smooth", module);
        var project = new CudaKernel("project", module);
        var input = new CudaArray3D(ArrayFormat.UINT8, width, height, depth, 1, ArrayFlag.SURFACE);
        var output =
            new CudaArray3D(ArrayFormat.UINT8, width, height, depth, 1, ArrayFlag.SURFACE);
        var inputSurface = new CudaSurfObject(input);
        var outputSurface = new CudaSurfObject(output);
        var image = new FloatZeroCopyResidentArray((long) width * height, "projection")) {
      System.out.println("device: " + context.getDeviceName());
      done("set up");

      input.copyFromHostToThis(voxels);
      done("upload");

      smooth.setComputeSize(size, new Dim3(32, 4, 2));
      smooth.run(inputSurface, outputSurface, width, height, depth);
      done("smooth");

      project.setComputeSize(new Dim3(width, height), new Dim3(32, 8));
      project.run(outputSurface, image, width, height, depth);
      image.refreshHost();
      done("project");

      output.copyFromThisToHost(voxels);
      done("download");

      Files.write(out.resolve("smoothed.raw"), voxels);
      Volumes.writeBmp(
          out.resolve("projection.bmp"), width, height, pixel -> (int) image.get(pixel));
      System.out.println("wrote smoothed.raw and projection.bmp in " + out);
    }
  }

  private static void done(String step) {
    System.out.printf("%-9s %9.2f ms%n", step, (System.nanoTime() - stepStart) / 1e6);
    stepStart = System.nanoTime();
  }

  private static Path besideDemo(String file) {
    return Path.of(System.getProperty("java.class.path")).resolveSibling(file);
  }
}
