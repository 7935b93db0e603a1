package dev.gangway.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gangway.ArrayFormat;
import dev.gangway.CopyEndpoint;
import dev.gangway.CudaArray;
import dev.gangway.CudaArray3D;
import dev.gangway.CudaBuffer;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaDynArray;
import dev.gangway.CudaEvent;
import dev.gangway.CudaMemCpy3D;
import dev.gangway.CudaPageLockedHostMemory;
import dev.gangway.CudaPitchedDeviceVariable;
import dev.gangway.CudaStream;
import dev.gangway.DlpackLayout;
import dev.gangway.DlpackTensor;
import dev.gangway.DoubleResidentArray;
import dev.gangway.DoubleZeroCopyResidentArray;
import dev.gangway.ElementType;
import dev.gangway.FloatResidentArray;
import dev.gangway.FloatZeroCopyResidentArray;
import dev.gangway.GangwayObject;
import dev.gangway.ResidentArray;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs tests/cases.txt, which every language shares and which explains its columns. */
class SharedCasesTest {
  private static final int DTYPE_OFFSET = 52; // Of dl_tensor.dtype in a DLManagedTensorVersioned.
  private static final Map<String, ElementType<?>> BY_SIZE =
      Map.of(
          "1",
          ElementType.INT8,
          "2",
          ElementType.INT16,
          "4",
          ElementType.FLOAT32,
          "8",
          ElementType.FLOAT64);

  // Java makes a CudaArray3D of every array's handle, and has no struct elements.
  static Stream<List<String>> handles() throws IOException {
    return cases("handle").filter(columns -> !columns.get(4).startsWith("array_"));
  }

  static Stream<List<String>> tensors() throws IOException {
    return cases("tensor").filter(columns -> !columns.get(4).equals("struct"));
  }

  @ParameterizedTest
  @MethodSource("handles")
  void aClassAcceptsOrRefusesAHandle(List<String> columns) {
    String result = columns.get(6);
    try (GangwayObject made = make(columns.get(1), columns.get(2), columns.get(3))) {
      if (result.equals("refused")) {
        assertThrows(
            IllegalArgumentException.class, () -> share(made, columns.get(4), columns.get(5)));
        return;
      }
      try (GangwayObject shared = share(made, columns.get(4), columns.get(5))) {
        assertEquals(
            result,
            result.equals("accepted") && !shared.isClosed() ? "accepted" : extentOf(shared));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("tensors")
  void anElementTypeAcceptsOrRefusesATensor(List<String> columns)
      throws ReflectiveOperationException {
    var type =
        (ElementType<?>)
            ElementType.class.getField(columns.get(4).toUpperCase(Locale.ROOT)).get(null);
    try (var memory = new CudaDeviceVariable<>(ElementType.INT8, 16)) {
      long tensor = memory.exportDlpack(DlpackLayout.DEVICE.withShape(1), null);
      ByteBuffer dtype =
          Fixtures.direct(4)
              .put(Byte.parseByte(columns.get(1)))
              .put(Byte.parseByte(columns.get(2)))
              .putShort(Short.parseShort(columns.get(3)));
      CudaMemCpy3D.inBytes(
              CopyEndpoint.of(dtype.flip()),
              CopyEndpoint.hostPointer(tensor + DTYPE_OFFSET),
              4,
              1,
              1)
          .run();
      if (columns.get(6).equals("refused")) {
        assertThrows(IllegalArgumentException.class, () -> DlpackTensor.adopt(type, tensor, null));
        DlpackTensor.discard(tensor);
        return;
      }
      try (var adopted = DlpackTensor.adopt(type, tensor, null)) {
        assertEquals(Long.parseLong(columns.get(5)), adopted.getSizeInBytes());
        assertEquals(1, adopted.size());
      }
    }
  }

  private static Stream<List<String>> cases(String kind) throws IOException {
    return Files.readAllLines(Fixtures.path("GANGWAY_SHARED_CASES")).stream()
        .filter(line -> line.startsWith(kind))
        .map(line -> List.of(line.split(" +")));
  }

  private static GangwayObject make(String kind, String size, String extent) {
    long[] axes =
        Arrays.copyOf(Stream.of(extent.split("x")).mapToLong(Long::parseLong).toArray(), 3);
    boolean wide = size.equals("8");
    return switch (kind) {
      case "device" -> new CudaDeviceVariable<>(BY_SIZE.get(size), axes[0]);
      case "pinned" -> new CudaPageLockedHostMemory<>(BY_SIZE.get(size), axes[0]);
      case "pitched" -> new CudaPitchedDeviceVariable<>(BY_SIZE.get(size), axes[0], axes[1]);
      case "resident" -> wide ? new DoubleResidentArray(axes[0]) : new FloatResidentArray(axes[0]);
      case "zero_copy" ->
          wide ? new DoubleZeroCopyResidentArray(axes[0]) : new FloatZeroCopyResidentArray(axes[0]);
      case "array" -> new CudaArray3D(ArrayFormat.FLOAT, axes[0], axes[1], axes[2], 1);
      case "stream" -> new CudaStream();
      case "event" -> new CudaEvent();
      default -> throw new AssertionError(kind);
    };
  }

  private static GangwayObject share(GangwayObject made, String role, String size) {
    long handle = made.getHandle();
    boolean wide = size.equals("8");
    return switch (role) {
      case "buffer" -> CudaDeviceVariable.fromHandle(BY_SIZE.get(size), handle);
      case "flat_buffer" -> CudaDynArray.fromHandle(BY_SIZE.get(size), handle);
      case "pinned_buffer" -> CudaPageLockedHostMemory.fromHandle(BY_SIZE.get(size), handle);
      case "pitched_buffer" -> CudaPitchedDeviceVariable.fromHandle(BY_SIZE.get(size), handle);
      case "resident" ->
          wide ? DoubleResidentArray.fromHandle(handle) : FloatResidentArray.fromHandle(handle);
      case "zero_copy_resident" ->
          wide
              ? DoubleZeroCopyResidentArray.fromHandle(handle)
              : FloatZeroCopyResidentArray.fromHandle(handle);
      case "array" -> CudaArray3D.fromHandle(handle);
      case "stream" -> CudaStream.fromHandle(handle);
      case "event" -> CudaEvent.fromHandle(handle);
      default -> throw new AssertionError(role);
    };
  }

  private static String extentOf(GangwayObject object) {
    if (object instanceof CudaPitchedDeviceVariable<?> rows) {
      return rows.getWidth() + "x" + rows.getHeight();
    } else if (object instanceof CudaArray array) {
      return array.getWidth() + "x" + array.getHeight() + "x" + array.getDepth();
    }
    return String.valueOf(
        object instanceof CudaBuffer<?> buffer
            ? buffer.size()
            : ((ResidentArray) object).getCount());
  }
}
