package dev.gangway;

/**
 * An OpenGL buffer or texture that CUDA can map. To register, map, unmap or close it, its context
 * must be current on the calling thread.
 */
public class CudaGlResource extends GraphicsHandle {
  CudaGlResource(long handle) {
    super(handle);
  }

  /** Registers a buffer object with the current device, for the caller to close. */
  public static CudaGlResource registerBuffer(int name, GraphicsFlag... flags) {
    return new CudaGlResource(
        Api.gw_graphics_register_buffer(CURRENT_DEVICE, name, GraphicsFlag.bits(flags)));
  }

  /**
   * Registers a texture of 1, 2 or 4 channels with the current device, for the caller to close.
   *
   * @param target OpenGL's own number, such as that of GL_TEXTURE_2D or GL_TEXTURE_3D
   */
  public static CudaGlResource registerTexture(int name, int target, GraphicsFlag... flags) {
    return new CudaGlResource(
        Api.gw_graphics_register_texture(CURRENT_DEVICE, name, target, GraphicsFlag.bits(flags)));
  }

  /** Shares the resource of a gw_graphics, which stays the caller's. */
  public static CudaGlResource fromHandle(long handle) {
    return new CudaGlResource(share(handle));
  }

  /** Whether CUDA has the object now. */
  public boolean isMapped() {
    return getInfo().mapped() != 0;
  }

  /** Whether the device uses OpenGL's own memory. If not, each map and unmap copies it. */
  public boolean isShared() {
    return getInfo().shared() != 0;
  }

  /** Sets {@code READ_ONLY}, {@code WRITE_DISCARD} or neither for later maps. */
  public void setMapFlags(GraphicsFlag... flags) {
    setMapFlags(GraphicsFlag.bits(flags));
  }

  /** A mapped buffer object, until the next unmap, for the caller to close. */
  public <A> CudaDeviceVariable<A> getBuffer(ElementType<A> type) {
    long bytes = getBuffer();
    try {
      return CudaDeviceVariable.fromHandle(type, bytes);
    } finally {
      Api.gw_handle_abandon(bytes, GwAbandonMode.FREE);
    }
  }
}
