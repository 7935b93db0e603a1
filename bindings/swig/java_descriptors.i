// A C struct becomes a class over a byte[], which crosses JNI in one piece. Its accessors make no call:
// the wrappers that SWIG writes for the constructor and the members report the layout instead, once.

%rename("%(camelcase)s", %$isclass, regextarget=1) "^gw_";
%ignore gw_movable;
%ignore gw_stack;
%ignore struct_size;
%immutable;

%apply int { int32_t, uint32_t };
%apply long long { int64_t, uint64_t, gw_handle };

%typemap(javaclassmodifiers) SWIGTYPE "final class"
%typemap(javabase) SWIGTYPE "Descriptor"
%typemap(javabody) SWIGTYPE %{
  static final int SIZE = (int) $imclassname.new_$javaclassname();

  $javaclassname(byte[] bytes) {
    super(bytes);
  }
%}
%typemap(javaconstruct) SWIGTYPE {
    super(new byte[SIZE]);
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
%gw_member(int64_t, long, Long, bits, value)
%gw_member(gw_handle, long, Long, bits, value)
%gw_member(uint32_t, int, Int, bits, value)
%gw_member(int32_t, int, Int, bits, value)
%typemap(jni) float "jint"
%typemap(jtype) float "int"
%gw_member(float, float, Int, Float.intBitsToFloat(bits), Float.floatToRawIntBits(value))
%gw_member(enum SWIGTYPE, $javaclassname, Int, $javaclassname.of(bits), value.value)
