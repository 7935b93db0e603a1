package dev.gangway;

import java.nio.file.Path;

/** Compiled code, loaded on a device. Its kernels and variables keep it alive. */
public class CudaModule extends ModuleHandle {
  /** Loads PTX, a cubin or a fatbin. */
  public CudaModule(byte[] image) {
    this(Api.gw_module_load(CURRENT_DEVICE, image));
  }

  /** Loads such an image from a file. A file named *.cu is compiled first. */
  public CudaModule(Path file) {
    this(Api.gw_module_load_file(CURRENT_DEVICE, file.toString()));
  }

  /** Loads what a compiler has compiled. */
  public CudaModule(CudaRuntimeCompiler compiler) {
    this(Api.gw_module_load_program(compiler));
  }

  CudaModule(long handle) {
    super(handle);
  }

  /**
   * Compiles CUDA C++ with NVRTC's options, and loads it.
   *
   * @throws NvrtcException with the compiler's log
   */
  public static CudaModule compile(String source, String... options) {
    try (var compiler = new CudaRuntimeCompiler(source, null)) {
      compiler.compile(options);
      return new CudaModule(compiler);
    }
  }

  /** Makes a module of a CUmodule. */
  public static CudaModule wrap(long cuModule, Ownership ownership) {
    return new CudaModule(Api.gw_module_wrap(CURRENT_DEVICE, cuModule, ownership));
  }

  /** Shares the module of a gw_module, which stays the caller's. */
  public static CudaModule fromHandle(long handle) {
    return new CudaModule(share(handle));
  }

  /** A {@code __device__} or {@code __constant__} variable, for the caller to close. */
  public <A> CudaDeviceVariable<A> getVariable(String name, ElementType<A> type) {
    long bytes = getVariable(name);
    try {
      return CudaDeviceVariable.fromHandle(type, bytes);
    } finally {
      Api.gw_handle_abandon(bytes, GwAbandonMode.FREE);
    }
  }
}
