package dev.gangway.spark;

import dev.gangway.CudaContext;
import dev.gangway.CudaException;
import dev.gangway.CudaKernel;
import dev.gangway.CudaModule;
import dev.gangway.Status;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;

/** An executor's devices and kernels, for use within a task. */
public final class Devices {
  private record Program(int device, String source, List<String> options) {}

  // Both last as long as the executor.
  private static final Map<Integer, CudaContext> CONTEXTS = new ConcurrentHashMap<>();
  private static final Map<Program, CudaModule> MODULES = new ConcurrentHashMap<>();

  private Devices() {}

  /**
   * Runs work with the task's GPU as the current device, and waits for what it queued. A task that
   * was assigned none gets the default device.
   *
   * @throws DeviceLostError if the device is lost, which ends the executor
   */
  public static <T> T call(Callable<T> work) throws Exception {
    CudaContext context = CONTEXTS.computeIfAbsent(assigned(), CudaContext::new);
    try {
      context.setCurrent();
      return work.call();
    } finally {
      // Whatever the work threw or swallowed, only a wait shows whether the device still works.
      awaitDevice(context);
    }
  }

  /**
   * An {@code extern "C"} kernel on the current device, for the caller to close. Its source is
   * compiled once for each executor and device.
   */
  public static CudaKernel kernel(String source, String name, String... options) {
    var program = new Program(CudaContext.getCurrentDeviceId(), source, List.of(options));
    return new CudaKernel(
        name, MODULES.computeIfAbsent(program, absent -> CudaModule.compile(source, options)));
  }

  private static int assigned() {
    TaskContext task = TaskContext.get();
    ResourceInformation gpus = task == null ? null : task.resourcesJMap().get("gpu");
    if (gpus == null || gpus.addresses().length == 0) {
      return CudaContext.getCurrentDeviceId();
    }
    String address = gpus.addresses()[0];
    if (!address.matches("\\d{1,9}")) {
      throw new IllegalStateException(
          "The task's GPU is '" + address + "', not a device's number: use gangway-spark-gpus");
    }
    return Integer.parseInt(address);
  }

  private static void awaitDevice(CudaContext context) {
    try {
      context.synchronize();
    } catch (CudaException failure) {
      if (failure.getStatus() == Status.DEVICE_LOST) {
        throw new DeviceLostError(failure);
      }
      throw failure;
    }
  }
}
