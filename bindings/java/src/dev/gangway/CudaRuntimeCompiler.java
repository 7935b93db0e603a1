package dev.gangway;

/** Compiles CUDA C++: by NVRTC for a GPU, by the system's C++ compiler for the host device. */
public class CudaRuntimeCompiler extends ProgramHandle {
  /** Takes the source. {@code name} is its file name in messages, and may be null. */
  public CudaRuntimeCompiler(String source, String name) {
    this(Api.gw_program_create(CURRENT_DEVICE, source, name));
  }

  CudaRuntimeCompiler(long handle) {
    super(handle);
  }

  /** Shares the program of a gw_program, which stays the caller's. */
  public static CudaRuntimeCompiler fromHandle(long handle) {
    return new CudaRuntimeCompiler(share(handle));
  }

  /**
   * Compiles with NVRTC's options; with no architecture among them, for the device.
   *
   * @throws NvrtcException with the compiler's log
   */
  @Override
  public void compile(String... options) {
    super.compile(options);
  }

  /** The PTX; on the host device, an image that {@link CudaModule} loads there. */
  public byte[] getPtx() {
    return getImage(GwImageKind.PTX);
  }

  /** The cubin; on the host device, an image that {@link CudaModule} loads there. */
  public byte[] getCubin() {
    return getImage(GwImageKind.CUBIN);
  }
}
