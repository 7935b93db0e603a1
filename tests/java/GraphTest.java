package dev.gangway.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gangway.CaptureStatus;
import dev.gangway.CudaDeviceVariable;
import dev.gangway.CudaGraph;
import dev.gangway.CudaKernel;
import dev.gangway.CudaStream;
import dev.gangway.IntResidentArray;
import dev.gangway.NodeKind;
import java.nio.IntBuffer;
import org.junit.jupiter.api.Test;

class GraphTest {
  private static final CudaKernel ADD =
      CudaKernel.compile("extern \"C\" __global__ void add(int* a, int n) { *a += n; }", "add");

  @Test
  void aReplayKeepsAResidentArrayCoherent() {
    try (var stream = new CudaStream();
        var values = new IntResidentArray(1);
        var graph = stream.capture(() -> ADD.runAsync(stream, values, 2))) {
      assertEquals(0, values.get(0));
      values.set(0, 40);
      graph.launch(stream);
      assertEquals(42, values.get(0));
    }
  }

  @Test
  void nodesKeepWhatTheyUseAndCanChange() {
    try (var graph = new CudaGraph();
        var outer = new CudaGraph();
        var result = CudaDeviceVariable.of(new int[1])) {
      long add;
      try (var work = CudaDeviceVariable.of(new int[1])) {
        long fill = graph.addNode(stream -> work.fill(new int[] {10}, stream));
        long copy = graph.addNode(stream -> result.copyToDevice(work, stream), fill);
        add = graph.addNode(stream -> ADD.runAsync(stream, result, 1), copy, copy);
      }
      outer.addNode(graph::launch);
      graph.setNode(add, stream -> ADD.runAsync(stream, result, 5));
      graph.launch(null);
      assertArrayEquals(new int[] {15}, result.toArray());
      outer.launch(null);
      assertArrayEquals(new int[] {11}, result.toArray());
      assertEquals(NodeKind.KERNEL, graph.getNodeKind(add));
      assertEquals(NodeKind.CHILD, outer.getNodeKind(0));
      assertThrows(RuntimeException.class, () -> graph.addNode(stream -> {}, 3));
      assertEquals(3, graph.getNodeCount());
    }
  }

  @Test
  void aFailedCaptureEndsAndTheStreamWorks() {
    try (var stream = new CudaStream();
        var values = CudaDeviceVariable.of(new int[1])) {
      Runnable upload = () -> values.copyToDevice(IntBuffer.wrap(new int[] {7}), 0, stream);
      var refusal = assertThrows(RuntimeException.class, () -> stream.capture(upload));
      assertTrue(refusal.getMessage().contains("ordinary memory"));
      assertThrows(RuntimeException.class, () -> stream.capture(stream::synchronize));
      assertEquals(CaptureStatus.NONE, stream.getCaptureStatus());
      upload.run();
      assertArrayEquals(new int[] {7}, values.toArray());
    }
  }
}
