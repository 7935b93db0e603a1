// The classes that hold the methods. A method takes objects rather than their numbers, so the compiler
// checks the kind, and each object stays reachable, out of the Cleaner's hands, until the call returns.

%nodefaultctor;

// FACE is the public class of an argument of this kind, and MADE that of a result.
%define %gw_face(NOUN, FACE, MADE, TO_JNI)
%gw_type(gw_##NOUN, jlong, long, FACE)
%typemap(javain, post="      java.lang.ref.Reference.reachabilityFence($javainput);") gw_##NOUN %{TO_JNI%}
%gw_result(gw_##NOUN, $result = (jlong)$1;, return new MADE($jnicall))
%enddef

%gw_face(buffer, CudaBuffer<?>, , $javainput.value)
%gw_face(resident, ResidentArray, , $javainput.value)
%gw_face(array, CudaArray, CudaArray3D, $javainput.value)
%gw_face(mipmap, CudaMipmappedArray, CudaMipmappedArray, $javainput.value)
%gw_face(surface, CudaSurfObject, CudaSurfObject, $javainput.value)
%gw_face(texture, CudaTexObject, CudaTexObject, $javainput.value)
%gw_face(stream, CudaStream, CudaStream, $javainput == null ? 0 : $javainput.value)
%gw_face(event, CudaEvent, CudaEvent, $javainput.value)
%gw_face(program, CudaRuntimeCompiler, CudaRuntimeCompiler, $javainput.value)
%gw_face(module, CudaModule, CudaModule, $javainput.value)
%gw_face(kernel, CudaKernel, CudaKernel, $javainput.value)
%gw_face(graph, CudaGraph, CudaGraph, $javainput.value)
%typemap(jstype) gw_array getArray "CudaArray3D"
%typemap(jstype) gw_array getLevel "CudaArray3D"

// SWIG passes a method the field `swigCPtr`, which here is the handle. CHECK is C++ that may refuse it.
%define %gw_receiver(CLASS, CHECK)
%{
struct CLASS {
  gw_handle handle;
};
%}
%typemap(javaclassmodifiers) CLASS "class"
%typemap(in) CLASS* self (CLASS receiver) %{
  CHECK
  receiver.handle = $input;
  $1 = &receiver;
%}
%enddef

%define %gw_object(CLASS, KIND)
%gw_receiver(CLASS##Handle, )
%typemap(javabase) CLASS##Handle "GangwayObject"
%typemap(javabody) CLASS##Handle %{
  private final long swigCPtr = value;

  CLASS##Handle(long handle) {
    super(handle);
  }

  static long share(long handle) {
    return Api.gw_handle_share(handle, GwRole.KIND, 0);
  }
%}
struct CLASS##Handle {};
%enddef

%gw_object(Buffer, BUFFER)
%gw_object(Resident, RESIDENT)
%gw_object(Array, ARRAY)
%gw_object(Mipmap, MIPMAP)
%gw_object(Surface, SURFACE)
%gw_object(Texture, TEXTURE)
%gw_object(Stream, STREAM)
%gw_object(Event, EVENT)
%gw_object(Program, PROGRAM)
%gw_object(Module, MODULE)
%gw_object(Kernel, KERNEL)
%gw_object(Graph, GRAPH)
%gw_object(Linker, LINKER)
%gw_object(Graphics, GRAPHICS)

// A device's handle is permanent, so core cannot tell that a CudaContext is closed: that sets it to 0.
%typemap(javabase) SWIGTYPE ""
%gw_receiver(DeviceHandle, if ($input == 0) { gangway::java::raise_closed_context(jenv); return $null; })
%typemap(javabody) DeviceHandle %{
  volatile long swigCPtr;

  DeviceHandle(long handle) {
    swigCPtr = handle;
  }
%}
struct DeviceHandle {};

%typemap(javabody) Api ""
struct Api {};

%typemap(javaclassmodifiers) Gangway "public final class"
%typemap(javabody) Gangway %{
  private Gangway() {}

  /**
   * Sends notices and warnings to {@code handler}, which must not call Gangway, or with null to stderr again.
   * Lines from outside Java's threads, such as the leak report at exit, always go to stderr.
   */
  public static synchronized void setLogHandler(java.util.function.BiConsumer<LogLevel, String> handler) {
    Log.sendTo(handler);
  }
%}
/** The library as a whole: version, settings and log. */
struct Gangway {};
