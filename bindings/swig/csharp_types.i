// The C types in C#. A type that is not mapped here fails the build.

// An input, a field or a result that Imports takes as IMPORT and Native as NATIVE. PASS converts it.
// Further arguments are attributes of the typemap, for a type that public members may use:
//   member    its type there
//   convert   takes an input from that type, or an output to it; @ stands for the value
%define %gw_input(CTYPE, IMPORT, NATIVE, PASS, ...)
%typemap(imtype) CTYPE IMPORT
%typemap(cstype, ##__VA_ARGS__) CTYPE NATIVE
%typemap(csin) CTYPE PASS
%typemap(csout) CTYPE { return $imcall; }
%typemap(csvarout) CTYPE " get;"
%typemap(csvarin) CTYPE " set;"
%enddef

// One that needs no conversion.
%define %gw_type(CTYPE, CSTYPE, ...)
%gw_input(CTYPE, CSTYPE, CSTYPE, "$csinput", ##__VA_ARGS__)
%enddef

// An output. C writes an IMPORT, which READ turns into a NATIVE. A descriptor's constructor sets its size.
%define %gw_output(CTYPE, IMPORT, NATIVE, READ, ...)
%typemap(imtype) CTYPE #IMPORT "*"
%typemap(cstype, ##__VA_ARGS__) CTYPE "out " #NATIVE
%typemap(csin, pre="    " #IMPORT " $csinput_ = new();", terminator="    $csinput = " READ ";") CTYPE "&$csinput_"
%enddef

// SWIG would guess at the types whose width varies, so it is made to treat them as unknown.
%apply SWIGTYPE { bool, char, signed char, unsigned char, short, unsigned short, int, unsigned int,
                  long, unsigned long, long long, unsigned long long, size_t };

%gw_type(gw_status, "gw_status")
%typemap(cstype) gw_status "void"
%typemap(csout) gw_status {
    for (var attempt = 0; Status.ShouldRetry($imcall, attempt); attempt++) { }
  }

// Numbers. Public sizes are long, as in the rest of .NET.
%gw_type(int32_t, "int", member="int")
%gw_type(uint32_t, "uint", member="uint")
%gw_type(int64_t, "long", member="long")
%gw_type(uint64_t, "ulong", member="long", convert="Unsigned(@)")
%gw_type(float, "float", member="float")
%gw_type(double, "double", member="double")
%gw_output(int32_t*, int, int, "$csinput_", member="int")
%gw_output(uint32_t*, uint, uint, "$csinput_", member="uint")
%gw_output(int64_t*, long, long, "$csinput_", member="long")
%gw_output(uint64_t*, ulong, ulong, "$csinput_", member="long", convert="long.CreateSaturating(@)")
%gw_output(float*, float, float, "$csinput_", member="float")
%gw_output(double*, double, double, "$csinput_", member="double")

// C has no bool of a fixed width, so these names mark one.
%define %gw_bool(NAME)
%gw_type(int32_t NAME, "int", member="bool", convert="@ ? 1 : 0")
%gw_output(int32_t* NAME, int, int, "$csinput_", member="bool", convert="@ != 0")
%enddef
%gw_bool(done)
%gw_bool(waits)

// These names mark addresses and raw values, which public members give in upstream's types.
%define %gw_raw(NAME)
%gw_type(uint64_t NAME, "ulong")
%gw_output(uint64_t* NAME, ulong, ulong, "$csinput_")
%enddef
%gw_raw(address)
%gw_raw(pointer)
%gw_raw(raw)

// Text goes in as UTF-8; text that comes out stays the library's.
%gw_input(const char*, "string", "string", "Text.Checked($csinput, nameof($csinput))", member="string")
%typemap(imtype, out="nint", inattributes="[MarshalAs(UnmanagedType.LPUTF8Str)] ") const char* "string"
%typemap(csout) const char* { return Text.Read($imcall); }
%gw_output(const char**, nint, string, "Text.Read($csinput_)", member="string")

// Arrays and callbacks, which the caller pins.
%gw_type(void*, "void*")
%gw_type(const int64_t*, "long*")
%gw_type(const char* const*, "nint*")
%gw_type(const gw_argument*, "gw_argument*")
%gw_type(gw_log_callback, "delegate* unmanaged<gw_log_level, byte*, void*, void>")
%gw_type(gw_done_callback, "delegate* unmanaged<gw_status, void*, void>")

// Enumerations.
%csconst(1);
%typemap(csclassmodifiers) enum SWIGTYPE "internal enum"
%gw_type(enum SWIGTYPE, "$1_basetype")
%gw_output(enum SWIGTYPE*, $1_basetype, $1_basetype, "$csinput_")
%gw_type(gw_memory, "gw_memory", member="MemoryKind", convert="(gw_memory)@")

// Descriptors, as blittable structs.
%nodefaultctor;
%nodefaultdtor;
%typemap(csclassmodifiers) SWIGTYPE "internal unsafe struct"
%typemap(csinterfaces) SWIGTYPE ""
%typemap(csdispose) SWIGTYPE ""
%typemap(csdisposing) SWIGTYPE ""
%typemap(csbody) SWIGTYPE "\n  public $csclassname() { struct_size = (ulong)sizeof($csclassname); }\n"
%typemap(csbody) gw_argument ""
%gw_output(SWIGTYPE*, $1_basetype, $csclassname, "$csinput_")
%typemap(cstype) const SWIGTYPE* "in $csclassname"
%typemap(csin, pre="    fixed ($csclassname* $csinput_ = &$csinput) {", terminator="    }") const SWIGTYPE* "$csinput_"

// C# pins its arrays, so it has no movable memory.
%ignore gw_movable;
%ignore GW_ALL;
