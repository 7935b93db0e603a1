// A typed handle and a base class for each handle kind. Native takes the handle rather than its number, so
// the compiler checks the kind, and the object that holds it is not finalized until the call returns.

%define %gw_handle_output(CTYPE, HANDLE)
%gw_output(CTYPE, ulong, HANDLE)
%typemap(csin, pre="    ulong $csinput_;", terminator="    $csinput = new($csinput_);") CTYPE "&$csinput_"
%enddef

%define %gw_kept(CTYPE, HANDLE, ...)
%gw_input(CTYPE, "ulong", #HANDLE, "", ##__VA_ARGS__)
%typemap(csin, terminator="    GC.KeepAlive($csinput.Owner);") CTYPE "$csinput.Value"
%gw_handle_output(CTYPE*, HANDLE)
%enddef

%gw_kept(gw_handle, AnyHandle)
// In a descriptor, which must be blittable.
%gw_type(gw_handle source, "ulong")

%define %gw_handle(kind, Kind)
%typemap(csclassmodifiers) Kind##Object "public abstract partial class"
%typemap(csbase) Kind##Object "NativeObject"
#if #kind == "device"
// A device's handle is permanent, so nothing holds or disposes it.
%gw_input(gw_device, "ulong", "DeviceHandle", "$csinput.Value")
%gw_handle_output(gw_device*, DeviceHandle)
%typemap(csimports) Kind##Object "/// <summary>An object whose handle is a <c>gw_device</c> of the C API.</summary>"
%typemap(csbody) Kind##Object "\n  private protected $csclassname() { }\n"
#else
#if #kind == "stream"
%gw_kept(gw_stream, StreamHandle, member="CudaStream?")
#else
%gw_kept(gw_##kind, Kind##Handle, member=#Kind "Object", convert="NotNull(@)")
#endif
%typemap(csimports) Kind##Object %{
internal readonly record struct Kind##Handle(ulong Value, object Owner = null) : IDisposable {
  public static implicit operator Kind##Handle(Kind##Object owner) => new(owner?.Handle.Value ?? 0, owner);
  public static implicit operator AnyHandle(Kind##Handle handle) => new(handle.Value, handle.Owner);

  // A handle that a call gave out is the caller's. One that an object lent stays that object's.
  public void Dispose() { if (Owner is null && Value != 0) Imports.gw_##kind##_dispose(Value); }
}

/// <summary>An object whose handle is a <c>gw_##kind</c> of the C API.</summary>%}
%typemap(csbody) Kind##Object %{
  private protected $csclassname() { }
  private protected void Attach(Kind##Handle handle, bool disposeLast = true) => Attach(handle.Value, disposeLast);
  private protected override void Release(ulong handle) => Imports.gw_##kind##_dispose(handle);
%}
#endif
struct Kind##Object {};
%enddef
