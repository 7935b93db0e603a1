// What both C# modules share: the C types as blittable C# types.

#define SWIG_CSHARP_NO_EXCEPTION_HELPER
#define SWIG_CSHARP_NO_STRING_HELPER
#define SWIG_CSHARP_NO_STRING_WITH_LENGTH_HELPER

// SWIG's intermediary class imports a wrapper library, which C# does not need. It is emitted just
// before the module's class, so these two lines leave it out of the compilation.
%pragma(csharp) imclassimports="#if false"
%pragma(csharp) moduleimports="#endif"
%pragma(csharp) moduleclassmodifiers="internal static unsafe class"

%define %gw_type(CTYPE, CSTYPE)
%typemap(cstype) CTYPE CSTYPE
%typemap(csin) CTYPE "$csinput"
%typemap(csout) CTYPE ";"
%typemap(csvarout) CTYPE " get;"
%typemap(csvarin) CTYPE " set;"
%enddef

%gw_type(int32_t, "int")
%gw_type(uint32_t, "uint")
%gw_type(int64_t, "long")
%gw_type(uint64_t, "ulong")
%gw_type(float, "float")
%gw_type(void*, "void*")
%gw_type(enum SWIGTYPE, "$1_basetype")
%gw_type(const int64_t*, "long*")
%gw_type(const char* const*, "nint*")
%gw_type(gw_log_callback, "delegate* unmanaged<gw_log_level, byte*, void*, void>")

typedef int int32_t;
typedef unsigned int uint32_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;

%csmethodmodifiers "internal";
%nodefaultctor;
%nodefaultdtor;
%typemap(csinterfaces) SWIGTYPE ""
%typemap(csdispose) SWIGTYPE ""
%typemap(csdisposing) SWIGTYPE ""

// C# pins its arrays, so it has no movable memory.
%ignore gw_movable;
