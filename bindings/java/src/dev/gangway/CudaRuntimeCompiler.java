package dev.gangway;

/** Compiles CUDA C++: by NVRTC for a GPU, by the system's C++ compiler for the host device. */
public class CudaRuntimeCompiler extends ProgramHandle {
  /** Takes the source. {@code name} is its file name in messages, and may be null. */
  public CudaRuntimeCompiler(String source, String name) {
    this(Api.gw_program_create(CURRENT_DEVICE, source, name));
  }

  private CudaRuntimeCompiler(long handle) {
    super(handle, GwAbandonMode.FREE);
  }

  /** Shares the program of a gw_program, which stays the caller's. */
  public static CudaRuntimeCompiler fromHandle(long handle) {
    return new CudaRuntimeCompiler(duplicate(handle));
  }

  /** Supplies a file that the source includes. */
  public void addHeader(String includeName, String source) {
    Api.gw_program_add_header(this, includeName, source);
  }

  /**
   * Asks, before compiling, for the lowered name of a kernel or variable, such as {@code
   * scale<float>}.
   */
  public void addNameExpression(String expression) {
    Api.gw_program_add_name_expression(this, expression);
  }

  /**
   * Compiles with NVRTC's options; with no architecture among them, for the device.
   *
   * @throws NvrtcException with the compiler's log
   */
  public void compile(String... options) {
    Api.gw_program_compile(this, options);
  }

  /** The compiler's log. */
  public String getLog() {
    return Text.fetch(bytes -> Api.gw_program_get_log(this, bytes));
  }

  /** The name under which a module has an expression that was added. */
  public String getLoweredName(String expression) {
    return Text.fetch(bytes -> Api.gw_program_get_lowered_name(this, expression, bytes));
  }

  /** The PTX; on the host device, an image that {@link CudaModule} loads there. */
  public byte[] getPtx() {
    return Text.fetchBytes(bytes -> Api.gw_program_get_image(this, GwImageKind.PTX, bytes));
  }

  /** The cubin; on the host device, an image that {@link CudaModule} loads there. */
  public byte[] getCubin() {
    return Text.fetchBytes(bytes -> Api.gw_program_get_image(this, GwImageKind.CUBIN, bytes));
  }
}
