// The C API as the binding uses it: a class for each handle kind, and for each function a forwarder
// that keeps its objects alive, retries when memory runs out, and turns a status into an exception.
%module(imclassname="Imports") Native
%include "csharp_types.i"

// csharp_imports.i has the descriptors and enumerations.
%rename("$ignore", %$isenum) "";
%rename("$ignore", %$isclass, regextarget=1) "^gw_";

%typemap(cstype) gw_status "void"
%typemap(csout) gw_status {
    for (var attempt = 0; Status.ShouldRetry($imcall, attempt); attempt++) { }
  }
%typemap(csout) int32_t { return $imcall; }
%typemap(csout) const char* { return Text.Read($imcall); }
%typemap(csin) const char* "Text.Checked($csinput, nameof($csinput))"

%typemap(cstype) gw_handle "HandleUse"
%typemap(csin, terminator="    global::System.GC.KeepAlive($csinput.Owner);") gw_handle "$csinput.Value"

// An output. A descriptor's constructor sets its size.
%define %gw_output(CTYPE, CSTYPE)
%typemap(cstype) CTYPE "out " #CSTYPE
%typemap(csin, pre="    $csinput = new();\n    fixed (" #CSTYPE "* $csinput_ = &$csinput) {", terminator="    }") CTYPE "$csinput_"
%enddef
%gw_output(int32_t*, int)
%gw_output(int64_t*, long)
%gw_output(uint64_t*, ulong)
%gw_output(float*, float)
%gw_output(const char**, nint)
%gw_output(SWIGTYPE*, $1_basetype)

%typemap(cstype) const SWIGTYPE* "in $1_basetype"
%typemap(csin, pre="    fixed ($1_basetype* $csinput_ = &$csinput) {", terminator="    }") const SWIGTYPE* "$csinput_"
%gw_type(const gw_argument*, "gw_argument*")
%gw_type(const void*, "void*")

%typemap(csclassmodifiers) SWIGTYPE "public abstract partial class"
%typemap(csbase) SWIGTYPE "NativeObject"

%define %gw_handle(kind, Kind)
%typemap(csimports) Kind##Object "/// <summary>An object whose handle is a <c>gw_" #kind "</c> of the C API.</summary>"
%typemap(csbody) Kind##Object "\n  private protected $csclassname() { }\n"
#if #kind != "device"
%typemap(cscode) Kind##Object
  "  private protected override void Release(ulong handle) => Imports.gw_" #kind "_dispose(handle);\n"
#endif
struct Kind##Object {};
%enddef

%include "api.i"
