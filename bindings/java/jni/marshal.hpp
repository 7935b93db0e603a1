// What the typemaps of bindings/swig/java_calls.i use.
#ifndef GANGWAY_JAVA_MARSHAL_HPP
#define GANGWAY_JAVA_MARSHAL_HPP

#include <gangway/gangway.h>
#include <jni.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>

namespace gangway::java {

// Null if an exception is pending, as it is after a failed call or when the heap is full.
inline jbyteArray to_bytes(JNIEnv* env, const void* data, size_t size) {
  const auto length = static_cast<jsize>(size);
  jbyteArray bytes = env->ExceptionCheck() ? nullptr : env->NewByteArray(length);
  if (bytes != nullptr) env->SetByteArrayRegion(bytes, 0, length, static_cast<const jbyte*>(data));
  return bytes;
}

inline jbyteArray to_bytes(JNIEnv* env, const char* text) {
  return to_bytes(env, text, text != nullptr ? std::strlen(text) : 0);
}

// Leaves a failure pending as a Java exception.
inline void raise(JNIEnv* env, gw_status status, jint cuda_result, const char* text) {
  jbyteArray message = to_bytes(env, text);
  jclass failures = message != nullptr ? env->FindClass("dev/gangway/Failures") : nullptr;
  jmethodID method = failures != nullptr ? env->GetStaticMethodID(failures, "raise", "(II[B)V") : nullptr;
  if (method != nullptr)
    env->CallStaticVoidMethod(failures, method, static_cast<jint>(status), cuda_result, message);
}

inline void raise_closed_context(JNIEnv* env) {
  raise(env, GW_ERROR_INVALID_HANDLE, 0, "The CudaContext is closed");
}

// Whether a call succeeded; if not, its failure is pending. The message is per thread, so it is read before
// the call leaves C: a virtual thread may move after that.
inline bool check(JNIEnv* env, gw_status status) {
  if (status != GW_OK) raise(env, status, gw_error_get_cuda_result(), gw_error_get_message());
  return status == GW_OK;
}

// Memory for one call: on the stack if it is small.
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    if (data_ != small_) std::free(data_);
  }

  // False, with an exception pending, if there is no memory.
  bool reserve(JNIEnv* env, size_t bytes) {
    data_ = bytes <= sizeof small_ ? small_ : std::malloc(bytes);
    if (data_ == nullptr) env->ThrowNew(env->FindClass("java/lang/OutOfMemoryError"), "Copying an argument");
    return data_ != nullptr;
  }

  void* data() const { return data_; }

 private:
  uint64_t small_[64];
  void* data_ = nullptr;
};

// Makes a call that ends in `bytes, capacity, length` twice: for the length, then for the bytes.
template <typename Call>
jbyteArray fetch(JNIEnv* env, Call call) {
  Scratch bytes;
  uint64_t length = 0;
  const bool fetched = check(env, call(nullptr, 0, &length)) && bytes.reserve(env, length) &&
                       check(env, call(bytes.data(), length, &length));
  return fetched ? to_bytes(env, bytes.data(), length) : nullptr;
}

// A copy of a Java array, which unlike the array itself may be held while a call waits. Null stays null.
class ArrayCopy : public Scratch {
 public:
  bool read(JNIEnv* env, jbyteArray array) { return read(env, array, &JNIEnv::GetByteArrayRegion); }
  bool read(JNIEnv* env, jlongArray array) { return read(env, array, &JNIEnv::GetLongArrayRegion); }

  size_t size() const { return size_; }

 private:
  template <typename Array, typename Element>
  bool read(JNIEnv* env, Array array, void (JNIEnv::*get_region)(Array, jsize, jsize, Element*)) {
    if (array == nullptr) return true;
    const jsize length = env->GetArrayLength(array);
    size_ = length;
    if (!reserve(env, size_ * sizeof(Element))) return false;
    (env->*get_region)(array, 0, length, static_cast<Element*>(data()));
    return true;
  }

  size_t size_ = 0;
};

// The C strings that stand one after another in a byte[].
class TextList : public Scratch {
 public:
  bool read(JNIEnv* env, jbyteArray joined) {
    if (!text_.read(env, joined)) return false;
    const auto* next = static_cast<const char*>(text_.data());
    size_ = std::count(next, next + text_.size(), '\0');
    if (!reserve(env, size_ * sizeof next)) return false;
    for (size_t i = 0; i < size_; ++i, next += std::strlen(next) + 1)
      static_cast<const char**>(data())[i] = next;
    return true;
  }

  size_t size() const { return size_; }

 private:
  ArrayCopy text_;
  size_t size_ = 0;
};

}  // namespace gangway::java

#endif
