#include "jni/helpers.hpp"

#include <cstdio>
#include <memory>
#include <mutex>
#include <shared_mutex>

#include "jni/marshal.hpp"

namespace {

// Above zero, this thread may make no other JNI call.
thread_local int held_arrays = 0;

// Threads that hold arrays share `array_holders`, and java_collect takes it alone. It also shuts `turnstile`
// while it waits, or overlapping copies could keep it waiting for ever.
std::shared_mutex array_holders;
std::mutex turnstile;

void begin_holding() {
  if (held_arrays++ > 0) return;
  const std::lock_guard passing(turnstile);
  array_holders.lock_shared();
}

void end_holding() {
  if (--held_arrays == 0) array_holders.unlock_shared();
}

// Presents a Java array as a gw_movable, or an array of them as a gw_stack, so that core decides when to
// hold them and for how long.
class MovableEndpoint {
 public:
  MovableEndpoint(JNIEnv* env, const gw_endpoint& endpoint, jobject array)
      : env_(env), array_(static_cast<jarray>(array)), offset_(endpoint.value), endpoint_(endpoint) {
    if (endpoint.kind == GW_ENDPOINT_MOVABLE) endpoint_.value = reinterpret_cast<uint64_t>(&movable_);
    if (endpoint.kind == GW_ENDPOINT_STACK) {
      stack_.count = env->GetArrayLength(array_);
      endpoint_.value = reinterpret_cast<uint64_t>(&stack_);
    }
  }
  MovableEndpoint(const MovableEndpoint&) = delete;
  MovableEndpoint& operator=(const MovableEndpoint&) = delete;

  const gw_endpoint* get() const { return &endpoint_; }

 private:
  static void* acquire(void* context) {
    const auto& self = *static_cast<MovableEndpoint*>(context);
    begin_holding();
    auto* start = static_cast<char*>(self.env_->GetPrimitiveArrayCritical(self.array_, nullptr));
    if (start != nullptr) return start + self.offset_;
    end_holding();
    return nullptr;
  }

  static void release(void* context, void* address, int32_t written) {
    const auto& self = *static_cast<MovableEndpoint*>(context);
    self.env_->ReleasePrimitiveArrayCritical(self.array_, static_cast<char*>(address) - self.offset_,
                                             written != 0 ? 0 : JNI_ABORT);
    end_holding();
  }

  static int32_t acquire_slices(void* context, uint64_t first, uint64_t count, void** addresses) {
    auto& self = *static_cast<MovableEndpoint*>(context);
    // All references come first, since no other JNI call may be made once an array is held.
    self.slices_.reset(new (std::nothrow) jarray[count]);
    if (!self.slices_ || self.env_->PushLocalFrame(static_cast<jint>(count)) != JNI_OK) {
      self.env_->ExceptionClear();
      return 0;
    }
    for (uint64_t index = 0; index < count; ++index) {
      self.slices_[index] = static_cast<jarray>(self.env_->GetObjectArrayElement(
          static_cast<jobjectArray>(self.array_), static_cast<jsize>(first + index)));
    }
    begin_holding();
    for (uint64_t index = 0; index < count; ++index) {
      addresses[index] = self.env_->GetPrimitiveArrayCritical(self.slices_[index], nullptr);
      if (addresses[index] != nullptr) continue;
      release_slices(context, first, index, addresses, 0);
      return 0;
    }
    return 1;
  }

  static void release_slices(void* context, uint64_t /*first*/, uint64_t count, void* const* addresses,
                             int32_t written) {
    const auto& self = *static_cast<MovableEndpoint*>(context);
    while (count-- > 0)
      self.env_->ReleasePrimitiveArrayCritical(self.slices_[count], addresses[count],
                                               written != 0 ? 0 : JNI_ABORT);
    end_holding();
    self.env_->PopLocalFrame(nullptr);
  }

  JNIEnv* env_;
  jarray array_;
  std::unique_ptr<jarray[]> slices_;  // Those that are held.
  uint64_t offset_;
  gw_endpoint endpoint_;
  gw_movable movable_{sizeof(gw_movable), acquire, release, this};
  gw_stack stack_{sizeof(gw_stack), 0, nullptr, acquire_slices, release_slices, this};
};

struct LogReceiver {
  JavaVM* vm = nullptr;
  jclass type = nullptr;  // A global reference, which also keeps this library loaded.
  jmethodID log = nullptr;
} log_receiver;

void forward_log(gw_log_level level, const char* message, void* /*context*/) {
  // A thread is never attached for this: the leak report comes at exit, when attaching would hang.
  JNIEnv* env = nullptr;
  if (held_arrays > 0 || log_receiver.vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_10) != JNI_OK) {
    std::fprintf(stderr, "gangway: %s\n", message);
    return;
  }
  if (jbyteArray text = gangway::java::to_bytes(env, message)) {
    env->CallStaticVoidMethod(log_receiver.type, log_receiver.log, static_cast<jint>(level), text);
    env->DeleteLocalRef(text);
  }
  // A handler's failure is not the failure of the call that logged. Describing it also clears it.
  if (env->ExceptionCheck()) env->ExceptionDescribe();
}

}  // namespace

gw_status java_copy(JNIEnv* jenv, const gw_endpoint* destination, jobject destination_array,
                    const gw_endpoint* source, jobject source_array, const gw_box* box, gw_stream stream) {
  MovableEndpoint to(jenv, *destination, destination_array);
  MovableEndpoint from(jenv, *source, source_array);
  return gw_copy(to.get(), from.get(), box, stream);
}

void java_collect(JNIEnv* jenv) {
  jclass system = jenv->FindClass("java/lang/System");
  jmethodID gc = system != nullptr ? jenv->GetStaticMethodID(system, "gc", "()V") : nullptr;
  if (gc == nullptr) return;
  const std::lock_guard shut(turnstile);
  const std::lock_guard alone(array_holders);
  jenv->CallStaticVoidMethod(system, gc);
}

jobject java_buffer_at(JNIEnv* jenv, jlong address, jint capacity) {
  return jenv->NewDirectByteBuffer(reinterpret_cast<void*>(address), capacity);
}

jlong java_address_of(JNIEnv* jenv, jobject buffer) {
  return reinterpret_cast<jlong>(jenv->GetDirectBufferAddress(buffer));
}

gw_status java_route_log(JNIEnv* jenv, jobject receiver) {
  if (receiver == nullptr) return gw_log_set_callback(nullptr, nullptr);
  if (log_receiver.type == nullptr) {
    jenv->GetJavaVM(&log_receiver.vm);
    log_receiver.log = jenv->GetStaticMethodID(static_cast<jclass>(receiver), "log", "(I[B)V");
    log_receiver.type = static_cast<jclass>(jenv->NewGlobalRef(receiver));
  }
  return gw_log_set_callback(forward_log, nullptr);
}
