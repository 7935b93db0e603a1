// How C's types look in a Java method, which throws instead of returning a status and returns its output.

// SWIG would wrap a type that it does not know in an opaque class. This warning fails the build instead.
%define %gw_unknown(METHOD)
%typemap(METHOD, warning="900:Java cannot map `$1_type $1_name`. A function may have one "
                         "output, its last parameter. Add a typemap to java_calls.i, or %ignore the method.")
    SWIGTYPE, SWIGTYPE*, SWIGTYPE[], SWIGTYPE[ANY], char* ""
%enddef
%gw_unknown(in)
%gw_unknown(out)

%define %gw_type(C_TYPE, JNI, JAVA, PUBLIC)
%typemap(jni) C_TYPE #JNI
%typemap(jtype, nopgcpp="1") C_TYPE #JAVA
%typemap(jstype) C_TYPE %{PUBLIC%}
%enddef

%typemap(in, numinputs=0) JNIEnv* "$1 = jenv;"

// Results. TO_JNI is C++ that sets $result; STATEMENT is Java that makes the call and returns.
%define %gw_result(C_TYPE, TO_JNI, STATEMENT)
%typemap(out) C_TYPE %{TO_JNI%}
%typemap(javaout) C_TYPE {
    for (int attempt = 0; ; attempt++) {
      try {
        STATEMENT;
      } catch (CudaException | OutOfMemoryError failure) {
        if (!Lease.reclaimAfter(failure, attempt)) {
          throw failure;
        }
      }
    }
  }
%enddef

%define %gw_scalar(C_TYPE, JAVA)
%gw_type(C_TYPE, j##JAVA, JAVA, JAVA)
%gw_result(C_TYPE, $result = (j##JAVA)$1;, return $jnicall)
%enddef

%gw_result(void, , $jnicall; return)
%gw_result(jobject, $result = $1;, return $jnicall)
%gw_result(enum SWIGTYPE, $result = (jint)$1;, return $javaclassname.of($jnicall))
%gw_scalar(bool, boolean)
%gw_scalar(int32_t, int)
%gw_scalar(uint32_t, int)
%gw_scalar(int64_t, long)
%gw_scalar(uint64_t, long)
%gw_scalar(gw_handle, long)
%gw_scalar(float, float)
%gw_scalar(double, double)

// An unsigned 64-bit argument is a size, an index or an address, and so never negative.
%typemap(javain) uint64_t %{Sizes.toC("$javainput", $javainput)%}
%typemap(javain) uint64_t first "Sizes.index($javainput)"

// A descriptor crosses as its bytes.
%define %gw_descriptor(C_TYPE)
%gw_type(const C_TYPE*, jbyteArray, byte[], $javaclassname)
%typemap(javain) const C_TYPE* "$javainput.bytes"
%typemap(in) const C_TYPE* (C_TYPE descriptor) %{
  jenv->GetByteArrayRegion($input, 0, sizeof descriptor, (jbyte*)&descriptor);
  descriptor.struct_size = sizeof descriptor;
  $1 = &descriptor;
%}
%gw_type(C_TYPE, jbyteArray, byte[], $&javaclassname)
%gw_result(C_TYPE, $result = gangway::java::to_bytes(jenv, &$1, sizeof $1);, return new $&javaclassname($jnicall))
%enddef

// Arrays, copied for the length of the call. LENGTH sets a second C argument, if there is one.
%define %gw_array(C_TYPES, JNI, JAVA, PUBLIC, TO_JNI, LENGTH)
%gw_type(C_TYPES, JNI, JAVA, PUBLIC)
%typemap(javain) C_TYPES %{TO_JNI%}
%typemap(in) C_TYPES (gangway::java::ArrayCopy copy) %{
  if (!copy.read(jenv, $input)) return $null;
  $1 = ($1_ltype)copy.data();
  LENGTH
%}
%typemap(freearg) C_TYPES ""
%enddef
%define %gw_bytes(C_TYPES, LENGTH)
%gw_array(C_TYPES, jbyteArray, byte[], byte[], $javainput, LENGTH)
%enddef

%gw_bytes(const void* element, )
%gw_bytes((const void* image, uint64_t length), $2 = copy.size();)
%gw_bytes((const void* pattern, uint64_t patternSize), $2 = copy.size();)
%gw_bytes((const gw_argument* arguments, uint64_t argumentCount), $2 = copy.size() / sizeof(gw_argument);)
%gw_array(const int64_t* shape, jlongArray, long[], long[], $javainput, )
%gw_array(const int64_t* strides, jlongArray, long[], long[], $javainput, )

// Text crosses as bytes, since JNI's own strings are not true UTF-8.
%gw_array(const char*, jbyteArray, byte[], String, Text.encode("$javainput", $javainput), )
%gw_result(const char*, $result = gangway::java::to_bytes(jenv, $1);, return Text.decode($jnicall))

%gw_type((const char* const* options, uint64_t optionCount), jbyteArray, byte[], String...)
%typemap(javain) (const char* const* options, uint64_t optionCount) %{Text.encodeAll("$javainput", $javainput)%}
%typemap(in) (const char* const* options, uint64_t optionCount) (gangway::java::TextList list) %{
  if (!list.read(jenv, $input)) return $null;
  $1 = ($1_ltype)list.data();
  $2 = list.size();
%}

// What C writes to `bytes, capacity, length` is text, but for a program's image.
%gw_type(jbyteArray, jbyteArray, byte[], String)
%gw_result(jbyteArray, $result = $1;, return Text.decodeTerminated($jnicall))
%gw_type(jbyteArray getImage, jbyteArray, byte[], byte[])
%gw_result(jbyteArray getImage, $result = $1;, return $jnicall)
