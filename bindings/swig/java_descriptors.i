// A C struct becomes a class over a byte[], which crosses JNI in one piece. Its accessors make no call:
// the wrappers that SWIG writes for the constructor and the members report the layout instead, once.

%rename("%(camelcase)s", %$isclass, regextarget=1) "^gw_";
%ignore gw_movable;
%ignore struct_size;
%immutable;

%typemap(javaclassmodifiers) SWIGTYPE "final class"
%typemap(javabase) SWIGTYPE "Descriptor"
%typemap(javabody) SWIGTYPE %{
  static final int SIZE = (int) $imclassname.new_$javaclassname();
%}
%typemap(javaconstruct) SWIGTYPE {
    super(SIZE);
  }
%typemap(jni) SWIGTYPE* "jlong"
%typemap(out) SWIGTYPE* "$result = sizeof($*1_type); delete $1;"
%typemap(in, numinputs=0) SWIGTYPE* self ($*1_ltype blank = {}) "$1 = &blank;"

// A member of C_TYPE gets a getter and a setter under its C name. READ turns `bits`, as stored, into its
// value; WRITE turns `value` back.
%define %gw_member(C_TYPE, JAVA_TYPE, STORED, READ, WRITE)
%typemap(out) C_TYPE "(void)$1; $result = (char*)&arg1->$1_name - (char*)arg1;"
%typemap(javaout) C_TYPE %{{
    return $1_name();
  }

  private static final int $1_name_offset = Math.toIntExact($imclassname.$imfuncname());

  JAVA_TYPE $1_name() {
    var bits = get##STORED($1_name_offset);
    return READ;
  }

  void $1_name(JAVA_TYPE value) {
    put##STORED($1_name_offset, WRITE);
  }%}
%enddef

%gw_member(uint64_t, long, Long, Sizes.fromC(bits), Sizes.toC("$1_name", value))
%gw_member(uint64_t value, long, Long, bits, value)
%gw_member(gw_handle, long, Long, bits, value)
%gw_member(uint32_t, int, Int, bits, value)
%gw_member(int32_t, int, Int, bits, value)
%typemap(jni) float "jint"
%typemap(jtype) float "int"
%gw_member(float, float, Int, Float.intBitsToFloat(bits), Float.floatToRawIntBits(value))
%gw_member(enum SWIGTYPE, $javaclassname, Int, $javaclassname.of(bits), value.value)

// As an argument: in if const, else out.
%define %gw_descriptor_argument(C_TYPE)
%typemap(jni) C_TYPE "jbyteArray"
%typemap(jtype) C_TYPE "byte[]"
%typemap(jstype) C_TYPE "$javaclassname"
%typemap(javain) C_TYPE "$javainput.bytes"
%enddef
%gw_descriptor_argument(const SWIGTYPE*)
%gw_descriptor_argument(SWIGTYPE* info)
%typemap(in) const SWIGTYPE* ($*1_ltype descriptor) %{
  jenv->GetByteArrayRegion($input, 0, sizeof descriptor, (jbyte*)&descriptor);
  descriptor.struct_size = sizeof descriptor;
  $1 = &descriptor;
%}
%typemap(in) SWIGTYPE* info ($*1_ltype descriptor = {}) %{
  descriptor.struct_size = sizeof descriptor;
  $1 = &descriptor;
%}
%typemap(argout) SWIGTYPE* info "jenv->SetByteArrayRegion($input, 0, sizeof *$1, (jbyte*)$1);"
%typemap(argout) const SWIGTYPE* ""
%apply SWIGTYPE* info { gw_view* view, gw_memory_stats* stats, gw_stream_desc* desc, gw_texture_desc* desc };
%apply const SWIGTYPE* { const gw_stream_desc* desc, const gw_texture_desc* desc };
