package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.assertMentions;
import static dev.gangway.tests.Fixtures.kernel;
import static dev.gangway.tests.Fixtures.launch;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaException;
import dev.gangway.CudaKernel;
import dev.gangway.CudaModule;
import dev.gangway.CudaRuntimeCompiler;
import dev.gangway.CudaStream;
import dev.gangway.Dim3;
import dev.gangway.DoubleResidentArray;
import dev.gangway.ElementType;
import dev.gangway.FloatResidentArray;
import dev.gangway.IntResidentArray;
import dev.gangway.KernelArgument;
import dev.gangway.NvrtcException;
import dev.gangway.Ownership;
import dev.gangway.Status;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;

class KernelTest {
  @Test
  void addsVectors() {
    try (var a = CudaDeviceVariable.of(new float[] {1, 2});
        var b = CudaDeviceVariable.of(new float[] {10, 20});
        var sum = new CudaDeviceVariable<>(ElementType.FLOAT32, 2);
        var add = kernel("add", 1)) {
      add.setComputeSize(new Dim3(33), new Dim3(32));
      assertTrue(add.run(a, b, sum, 2) >= 0);
      assertArrayEquals(new float[] {11, 22}, sum.toArray());
      assertEquals(
          List.of(new Dim3(2), new Dim3(32)),
          List.of(add.getGridDimensions(), add.getBlockDimensions()));
      assertEquals("add", add.getKernelName());
      add.setBlockDimensions(new Dim3(add.getMaxThreadsPerBlock() + 1));
      assertThrows(CudaException.class, () -> add.run(a, b, sum, 2));
    }
  }

  @Test
  void passesEveryPrimitive() {
    try (var ints = new IntResidentArray(3);
        var doubles = new DoubleResidentArray(5)) {
      launch("flags", 1, true, false, ints, 7L);
      assertArrayEquals(new int[] {1, 0, 7}, ints.toArray());
      launch("scalars", 1, (byte) -1, (short) -2, '\uffff', -1L << 40, 0.1, doubles);
      assertArrayEquals(new double[] {-1, -2, 65535, -0x1p40, 0.1}, doubles.toArray());
    }
  }

  @Test
  void convertsANumberOnlyIfItsValueIsKept() {
    try (var doubles = new DoubleResidentArray(5);
        var value = CudaDeviceVariable.of(new float[] {3})) {
      launch("scalars", 1, 1L, 2.0, 3f, 4f, 5, doubles);
      assertArrayEquals(new double[] {1, 2, 3, 4, 5}, doubles.toArray());
      launch("scale", 1, value.getDevicePointer(), 2);
      launch("scale", 1, value, 0.5);
      assertEquals(3, value.toArray()[0]);
      assertMentions(refusal(value, 16_777_217), "argument 1", "16777217");
      assertThrows(
          IllegalArgumentException.class, () -> launch("scalars", 1, 1, 2.5f, 3, 4, 5, doubles));
    }
  }

  @Test
  void refusesObjectsThatAKernelCannotTake() {
    try (var array = Fixtures.volumeArray();
        var stream = new CudaStream()) {
      assertMentions(refusal(array, 2f), "CudaArray3D", "CudaSurfObject");
      assertMentions(refusal(stream, 2f), "CudaStream");
      assertThrows(IllegalArgumentException.class, () -> KernelArgument.readOnly(array));
    }
  }

  @Test
  void passesAStruct() {
    ByteBuffer sample =
        ByteBuffer.allocate(24)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(0, (byte) 1)
            .putDouble(8, 0.25)
            .putInt(16, 9);
    try (var out = new DoubleResidentArray(3)) {
      launch("unpack", 1, KernelArgument.struct(sample), out);
      assertArrayEquals(new double[] {1, 0.25, 9}, out.toArray());
      assertThrows(
          IllegalArgumentException.class,
          () -> launch("unpack", 1, KernelArgument.struct(sample.limit(20)), out));
    }
  }

  @Test
  void laysAStructOutFromItsFields() {
    try (var out = new DoubleResidentArray(3)) {
      launch("unpack", 1, KernelArgument.structOf(true, 0.25, -1), out);
      assertArrayEquals(new double[] {1, 0.25, -1}, out.toArray());
      assertThrows(IllegalArgumentException.class, () -> KernelArgument.structOf(1, out));
    }
  }

  @Test
  void kernelsOfOneModuleShareItsVariables() {
    String source =
        "__constant__ int seen; extern \"C\" __global__ void read(int* out) { *out = seen; }";
    try (var module = CudaModule.compile(source);
        var first = new CudaKernel("read", module);
        var second = new CudaKernel("read", module);
        var apart = CudaKernel.compile(source, "read");
        var out = new IntResidentArray(1)) {
      first.setConstantVariable("seen", new int[] {7});
      second.run(out);
      assertEquals(7, out.get(0));
      apart.run(out);
      assertEquals(0, out.get(0));
    }
  }

  @Test
  void refusesWrongArgumentsByPosition() {
    try (var values = CudaDeviceVariable.of(new float[] {3})) {
      assertMentions(refusal(values), "argument 1");
      assertMentions(refusal(values, 0.1), "argument 1", "float64", "float32");
      assertMentions(refusal(new float[1], 2f), "argument 0", "float[]");
      assertMentions(refusal(values, null), "argument 1", "null");
      launch("scale", 1, values, -2f);
      assertEquals(-6, values.toArray()[0]);
    }
  }

  @Test
  void setsConstantsAndSharedMemory() {
    try (var read = kernel("read_table", 3);
        var reverse = kernel("reverse", 3);
        var out = new FloatResidentArray(3)) {
      read.setConstantVariable("table", new float[] {1, 2, 3});
      read.run(out);
      reverse.setDynamicSharedMemory(12);
      reverse.run(out);
      assertArrayEquals(new float[] {3, 2, 1}, out.toArray());
      assertThrows(RuntimeException.class, () -> read.setConstantVariable("table", new float[4]));
      assertEquals(
          Status.NOT_FOUND,
          assertThrows(CudaException.class, () -> read.setConstantVariable("absent", new int[1]))
              .getStatus());
    }
  }

  @Test
  void compilesWithHeadersOptionsAndNameExpressions() {
    String source =
        "#include \"base.h\"\n"
            + "template <class T> __global__ void put(T* out) { *out = BASE + A + B; }";
    try (var compiler = new CudaRuntimeCompiler(source, "put.cu");
        var out = new IntResidentArray(1)) {
      compiler.addHeader("base.h", "#define BASE 100");
      compiler.addNameExpression("put<int>");
      compiler.compile("-DA=20", "-DB=3");
      assertFalse(compiler.getLog().contains("\0"));
      for (byte[] image : List.of(compiler.getPtx(), compiler.getCubin())) {
        try (var module = new CudaModule(image);
            var put = new CudaKernel(compiler.getLoweredName("put<int>"), module)) {
          out.set(0, 0);
          put.run(out);
          assertEquals(123, out.get(0));
        }
      }
    }
  }

  @Test
  void rawValuesAndHandlesLeadBackToTheSameCode() {
    try (var addOne = kernel("add_one", 2);
        var own = CudaKernel.fromHandle(addOne.getHandle());
        var module = own.getModule();
        var wrapped = CudaModule.wrap(module.getCuModule(), Ownership.BORROW);
        var shared = CudaModule.fromHandle(wrapped.getHandle());
        var found = new CudaKernel("add_one", shared);
        var table = shared.getVariable("table", ElementType.FLOAT32)) {
      assertEquals(addOne.getCuFunction(), found.getCuFunction());
      assertEquals(new Dim3(1), own.getBlockDimensions());
      assertEquals(3, table.size());
    }
  }

  @Test
  void aCompileErrorCarriesTheLog() {
    var failure =
        assertThrows(
            NvrtcException.class,
            () -> CudaModule.compile("__global__ void f() { undeclared_name(); }"));
    assertMentions(failure.getMessage(), "undeclared_name");
    assertNotEquals(0, failure.getNvrtcError());
    assertThrows(IllegalArgumentException.class, () -> CudaModule.compile("int a;\0int b;"));
  }

  private static String refusal(Object... arguments) {
    return assertThrows(IllegalArgumentException.class, () -> launch("scale", 1, arguments))
        .getMessage();
  }
}
