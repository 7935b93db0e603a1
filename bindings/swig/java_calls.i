// How a C function looks from Java: it throws instead of returning a status, and returns its one scalar
// output, if it has one, as a long.

%ignore GW_ALL;
%ignore gw_error_get_message;
%ignore gw_error_get_cuda_result;
%ignore gw_log_set_callback;
// These may wait, so they cannot take a Java array. Bulk access goes through gw_resident_access.
%ignore gw_resident_get;
%ignore gw_resident_set;

%define %gw_type(C_TYPE, JNI, JAVA, PUBLIC, TO_JNI)
%typemap(jni) C_TYPE #JNI
%typemap(jtype) C_TYPE #JAVA
%typemap(jstype) C_TYPE #PUBLIC
%typemap(javain) C_TYPE %{TO_JNI%}
%enddef

// The message is per thread, so it is read before the call leaves C: a virtual thread may move after that.
%gw_type(gw_status, jlong, long, long, )
%typemap(out) gw_status ""
%typemap(ret) gw_status "if ($1 != GW_OK) gangway::java::raise(jenv, $1);"
%typemap(javaout) gw_status {
    for (int attempt = 0; ; attempt++) {
      try {
        return $jnicall;
      } catch (CudaException | OutOfMemoryError failure) {
        if (!Lease.reclaimAfter(failure, attempt)) {
          throw failure;
        }
      }
    }
  }

// Scalars. A 64-bit one is a size unless it is a handle.
%apply int { int32_t, uint32_t };
%apply long long { uint64_t, gw_handle };
%typemap(javain) uint64_t %{Sizes.toC("$javainput", $javainput)%}
%typemap(javain) uint64_t first "Sizes.index($javainput)"

%typemap(in, numinputs=0) uint64_t* ($*1_ltype output = {}), int64_t* ($*1_ltype output = {}),
    int32_t* ($*1_ltype output = {}), float* ($*1_ltype output = {}), gw_kind* ($*1_ltype output = {}),
    const char** ($*1_ltype output = {}) "$1 = &output;"
%typemap(argout) uint64_t*, int64_t*, int32_t*, gw_kind* "$result = (jlong)*$1;"
%typemap(argout) float* "$result = std::bit_cast<jint>(*$1);"

%typemap(in, numinputs=0) JNIEnv* "$1 = jenv;"

// Arrays, copied for the length of the call. LENGTH sets a second C argument, if there is one.
%define %gw_array(C_TYPES, JNI, JAVA, PUBLIC, TO_JNI, LENGTH)
%gw_type(C_TYPES, JNI, JAVA, PUBLIC, TO_JNI)
%typemap(in) C_TYPES (gangway::java::ArrayCopy copy) %{
  if (!copy.read(jenv, $input)) return $null;
  $1 = ($1_ltype)copy.data();
  LENGTH
%}
%typemap(argout) C_TYPES ""
%typemap(freearg) C_TYPES ""
%enddef
%define %gw_bytes(C_TYPES, LENGTH)
%gw_array(C_TYPES, jbyteArray, byte[], byte[], $javainput, LENGTH)
%enddef

%gw_bytes(const void* element, )
%gw_bytes((const void* image, uint64_t length), $2 = copy.size();)
%gw_bytes((const void* pattern, uint64_t pattern_size), $2 = copy.size();)
%gw_bytes((const gw_argument* arguments, uint64_t argument_count), $2 = copy.size() / sizeof(gw_argument);)
%gw_bytes((void* bytes, uint64_t capacity), $2 = copy.size();)
%typemap(argout) (void* bytes, uint64_t capacity) %{
  if ($input) jenv->SetByteArrayRegion($input, 0, (jsize)$2, (jbyte*)$1);
%}
%gw_array(const int64_t*, jlongArray, long[], long[], $javainput, )

// Text crosses as bytes, since JNI's own strings are not true UTF-8.
%gw_array(const char*, jbyteArray, byte[], String, Text.encode("$javainput", $javainput), )
%typemap(out) const char* "$result = gangway::java::to_bytes(jenv, $1);"
%typemap(javaout) const char*, gw_status gw_device_get_name {
    return Text.decode($jnicall);
  }
%gw_type(gw_status gw_device_get_name, jbyteArray, byte[], String, )
%typemap(argout) const char** "if (*$1) $result = gangway::java::to_bytes(jenv, *$1);"

%gw_type((const char* const* options, uint64_t option_count), jbyteArray, byte[], String[],
         Text.encodeAll("$javainput", $javainput))
%typemap(in) (const char* const* options, uint64_t option_count) (gangway::java::TextList list) %{
  if (!list.read(jenv, $input)) return $null;
  $1 = ($1_ltype)list.data();
  $2 = list.size();
%}
