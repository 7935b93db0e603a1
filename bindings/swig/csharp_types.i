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

// An output: Imports points to an IMPORT, and Native gives a NATIVE. `new()` sets a descriptor's size.
// A pointer to const is an array that goes in, so it must not match here, as it otherwise would.
%define %gw_output(CTYPE, IMPORT, NATIVE, ...)
%typemap(cstype) const CTYPE "SWIGTYPE"
%typemap(imtype) CTYPE #IMPORT "*"
%typemap(cstype, ##__VA_ARGS__) CTYPE "out " #NATIVE
%typemap(csin, pre="    " #IMPORT " $csinput_ = new();", terminator="    $csinput = $csinput_;") CTYPE "&$csinput_"
%enddef

// SWIG's own mappings of these have the wrong width or direction, so it is made to treat them as unknown.
%apply SWIGTYPE { bool, char, signed char, unsigned char, short, unsigned short, int, unsigned int,
                  long, unsigned long, long long, unsigned long long, size_t, char* };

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
%gw_output(int32_t*, int, int, member="int")
%gw_output(uint32_t*, uint, uint, member="uint")
%gw_output(int64_t*, long, long, member="long")
%gw_output(uint64_t*, ulong, ulong, member="long", convert="long.CreateSaturating(@)")
%gw_output(float*, float, float, member="float")
%gw_output(double*, double, double, member="double")

// C has no bool of a fixed width, so these names mark one. So does a comment that begins "1 if".
%define %gw_bool(NAME)
%gw_type(int32_t NAME, "int", member="bool", convert="@ ? 1 : 0")
%gw_output(int32_t* NAME, int, int, member="bool", convert="@ != 0")
%enddef
%gw_bool(waits)

// These names mark addresses and raw values, which public members give in upstream's types.
%define %gw_raw(NAME)
%gw_type(uint64_t NAME, "ulong")
%gw_output(uint64_t* NAME, ulong, ulong)
%enddef
%gw_raw(address)
%gw_raw(pointer)
%gw_raw(raw)

// Text goes in as UTF-8; text that comes out stays the library's.
%gw_input(const char*, "byte[]", "string", "Text.Encode($csinput, nameof($csinput))", member="string")
%typemap(imtype, out="nint") const char* "byte[]"
%typemap(csout) const char* { return Text.Read($imcall); }
%typemap(imtype) const char** "nint*"
%typemap(cstype, member="string") const char** "out string"
%typemap(csin, pre="    nint $csinput_;", terminator="    $csinput = Text.Read($csinput_);") const char** "&$csinput_"

// Arrays, which the caller pins, and callbacks, which it keeps in a static field.
%gw_type(void*, "void*")
%gw_type(const int64_t*, "long*")
%gw_type(const char* const*, "nint*")
%gw_type(void* const*, "nint*")
%gw_type(SWIGTYPE* acquire, "nint")
%gw_type(SWIGTYPE* release, "nint")
%gw_type(const gw_argument*, "gw_argument*")
%gw_input(gw_log_callback, "LogCallback", "LogCallback", "NativeThreads.Pass($csinput)")
%gw_input(gw_done_callback, "DoneCallback", "DoneCallback", "NativeThreads.Pass($csinput)")

// Enumerations.
%csconst(1);
%typemap(csclassmodifiers) enum SWIGTYPE "internal enum"
%gw_type(enum SWIGTYPE, "$1_basetype")
%gw_output(enum SWIGTYPE*, $1_basetype, $1_basetype)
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
%gw_output(SWIGTYPE*, $1_basetype, $csclassname)
%typemap(cstype) const SWIGTYPE* "in $csclassname"
%typemap(csin, pre="    fixed ($csclassname* $csinput_ = &$csinput) {", terminator="    }") const SWIGTYPE* "$csinput_"

// C# pins its arrays, so it has no movable memory.
%ignore gw_movable;
%ignore GW_ALL;
