package dev.gangway.tests;

import static dev.gangway.tests.Fixtures.launch;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gangway.AlignedIndex;
import dev.gangway.AlignedStorageDouble;
import dev.gangway.AlignedStorageDoubleZeroCopy;
import dev.gangway.AlignedStorageFloat;
import dev.gangway.AlignedStorageInt;
import dev.gangway.CopyEndpoint;
import dev.gangway.CudaMemCpy3D;
import dev.gangway.HybridizerFlavor;
import dev.gangway.KernelArgument;
import dev.gangway.ResidentArrayStatus;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class AlignedStorageTest {
  @Test
  void zeroCopyStorageHasEveryMemberOfItsPage() {
    try (var source = new AlignedStorageDouble(3);
        var storage = new AlignedStorageDoubleZeroCopy(3, "rates")) {
      source.set(0, 1.5);
      source.set(new AlignedIndex(0).plus(1), 2.5);
      source.set(2, 3.5);
      storage.copyFrom(source, 2);
      storage.copyFrom(source, -1);
      assertThrows(IndexOutOfBoundsException.class, () -> storage.copyFrom(source, 4));
      assertEquals("1.5 2.5 0.0 ", storage.toString());
      assertEquals(2.5, storage.get(new AlignedIndex(1)));
      assertEquals(3, storage.getSize());
      assertEquals(24, storage.getSizeInBytes());
      assertEquals(0, storage.getHostPointer() % 32);

      storage.destroy();
      assertThrows(IllegalStateException.class, () -> storage.get(0));
      assertEquals(3, storage.getSize());
    }
  }

  @Test
  void aKernelUsesTheMarshalledPointer() {
    for (AlignedStorageDouble storage :
        List.of(new AlignedStorageDouble(1), new AlignedStorageDoubleZeroCopy(1))) {
      try (storage) {
        storage.set(0, 4);
        ByteBuffer image = ByteBuffer.allocate(8);
        storage.marshalTo(image, HybridizerFlavor.CUDA);
        launch("add_one_double", 1, KernelArgument.struct(image.flip()));
        storage.unmarshalFrom(image, HybridizerFlavor.CUDA);
        assertEquals(0, image.position());
        assertEquals(5, storage.get(0));
      }
    }
  }

  @Test
  void otherFlavorsGetTheHostPointerAndNoRefresh() {
    try (var storage = new AlignedStorageInt(1)) {
      storage.set(0, 1);
      ByteBuffer image = ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN);
      storage.marshalTo(image, HybridizerFlavor.AVX);
      assertEquals(storage.getHostPointer(), image.getLong(0));
      assertThrows(
          BufferOverflowException.class, () -> storage.marshalTo(image, HybridizerFlavor.CUDA));
      assertEquals(ResidentArrayStatus.DEVICE_NEEDS_REFRESH, storage.getArray().getStatus());
    }
  }

  @Test
  void storageIsAKernelArgument() {
    try (var storage = new AlignedStorageFloat(2)) {
      launch("add_one", 2, storage);
      assertEquals("1.0 1.0 ", storage.toString());
    }
  }

  @Test
  void aWriteThroughTheHostPointerIsMarshalled() {
    try (var storage = new AlignedStorageDouble(1)) {
      var host = CopyEndpoint.hostPointer(storage.getHostPointer());
      for (double value : new double[] {4, 9}) {
        CudaMemCpy3D.inBytes(
                CopyEndpoint.of(DoubleBuffer.wrap(new double[] {value})), host, 8, 1, 1)
            .run();
        ByteBuffer image = Fixtures.direct(8);
        storage.marshalTo(image, HybridizerFlavor.CUDA);
        launch("add_one_double", 1, KernelArgument.struct(image.flip()));
        assertEquals(value + 1, storage.get(0));
      }
    }
  }
}
