namespace ManagedCuda;

/// <summary>An OpenGL buffer object, which maps as a device variable.</summary>
public partial class CudaOpenGLBufferInteropResource : GraphicsObject
{
    /// <summary>Registers a buffer of the current OpenGL context with the current device.</summary>
    public CudaOpenGLBufferInteropResource(uint resource, CUGraphicsRegisterFlags flags) =>
        Adopt(gw_graphics_register_buffer(default, resource, (uint)flags));

    /// <inheritdoc cref="CudaOpenGLBufferInteropResource(uint, CUGraphicsRegisterFlags)"/>
    public CudaOpenGLBufferInteropResource(
        uint resource, CUGraphicsRegisterFlags flags, CUGraphicsMapResourceFlags mapFlags)
        : this(resource, flags) => SetMapFlags(mapFlags);

    /// <summary>Shares the resource of a handle from C code.</summary>
    public CudaOpenGLBufferInteropResource(NativeHandle handle) =>
        Adopt(new(Share(handle, gw_role.GW_ROLE_GRAPHICS)));
}

/// <summary>An OpenGL texture of 1, 2 or 4 channels, which maps as arrays.</summary>
public partial class CudaOpenGLImageInteropResource : GraphicsObject
{
    /// <summary>Registers a texture of the current OpenGL context with the current device.</summary>
    public CudaOpenGLImageInteropResource(
        uint resource, CUGraphicsRegisterFlags flags, OpenGLImageTarget target) =>
        Adopt(gw_graphics_register_texture(default, resource, (uint)target, (uint)flags));

    /// <summary>Registers a texture, and says what CUDA does in each map.</summary>
    public CudaOpenGLImageInteropResource(
        uint resource, CUGraphicsRegisterFlags flags, OpenGLImageTarget target,
        CUGraphicsMapResourceFlags mapFlags)
        : this(resource, flags, target) => SetMapFlags(mapFlags);

    /// <summary>Shares the resource of a handle from C code.</summary>
    public CudaOpenGLImageInteropResource(NativeHandle handle) =>
        Adopt(new(Share(handle, gw_role.GW_ROLE_GRAPHICS)));

    /// <summary>What kind of image it is.</summary>
    public enum OpenGLImageTarget : uint
    {
        /// <summary>A 2D texture.</summary>
        GL_TEXTURE_2D = 0x0DE1,
        /// <summary>A rectangle texture.</summary>
        GL_TEXTURE_RECTANGLE = 0x84F5,
        /// <summary>A cube map, on a GPU that shares OpenGL's memory.</summary>
        GL_TEXTURE_CUBE_MAP = 0x8513,
        /// <summary>A 3D texture.</summary>
        GL_TEXTURE_3D = 0x806F,
        /// <summary>An array texture, on a GPU that shares OpenGL's memory.</summary>
        GL_TEXTURE_2D_ARRAY = 0x8C1A,
        /// <summary>A renderbuffer, on a GPU that shares OpenGL's memory.</summary>
        GL_RENDERBUFFER = 0x8D41,
    }
}

public partial class CudaContext
{
    /// <summary>An ordinary context, since any device can work with any OpenGL context.</summary>
    public static CudaContext CreateOpenGLContext(int deviceId, CUCtxFlags flags) => new(deviceId, flags);
}
