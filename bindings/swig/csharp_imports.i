// The C API as it is: imports straight into libgangway, descriptors and enumerations.
%module Imports
%include "csharp_types.i"

%gw_type(int32_t*, "int*")
%gw_type(int64_t*, "long*")
%gw_type(uint64_t*, "ulong*")
%gw_type(float*, "float*")
%gw_type(const char**, "nint*")
%gw_type(SWIGTYPE*, "$1_basetype*")
%gw_type(const char*, "string")

// Every function returns one of these three. Text goes in as UTF-8; text that comes out stays the library's.
%ignore GW_IMPORT;
%ignore GW_UTF8;
#define GW_IMPORT "[System.Runtime.InteropServices.DllImport(Loader.Name, ExactSpelling = true)] extern"
#define GW_UTF8 "[System.Runtime.InteropServices.MarshalAs(System.Runtime.InteropServices.UnmanagedType.LPUTF8Str)] "
%typemap(cstype, outattributes=GW_IMPORT) gw_status "gw_status"
%typemap(cstype, outattributes=GW_IMPORT) int32_t "int"
%typemap(cstype, outattributes=GW_IMPORT, out="nint", inattributes=GW_UTF8) const char* "string"

%csconst(1);
%typemap(csclassmodifiers) enum SWIGTYPE "internal enum"

%typemap(csclassmodifiers) SWIGTYPE "internal unsafe struct"
%typemap(csbody) SWIGTYPE "\n  public $csclassname() { struct_size = (ulong)sizeof($csclassname); }\n"
%typemap(csbody) gw_argument ""

%define %gw_handle(kind, Kind) %enddef
%include "api.i"
