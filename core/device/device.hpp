#pragma once

#include <atomic>
#include <mutex>

#include "device/graphics.hpp"
#include "device/graphs.hpp"
#include "device/kernels.hpp"
#include "device/memory.hpp"
#include "device/streams.hpp"
#include "support/process.hpp"

namespace gw {

/// What a GPU or the host offers, with the driver's semantics. Core has checked every argument.
/// Each call works from any thread, and leaves the thread's current context as it was.
class Device : public DeviceMemory, public DeviceStreams, public DeviceKernels, public DeviceGraphs {
 public:
  struct Identity {
    gw_device_type type{};
    int32_t ordinal = 0;
    std::string name;
    uint64_t total_memory = 0;
    int32_t driver_version = 0;
  };

  /// The ways in which devices differ. Core asks these, never the type.
  struct Traits {
    bool memory_is_ram = false;         ///< Device memory is the process's own, which the CPU can read.
    bool knows_foreign_memory = false;  ///< `find_memory` can tell where other libraries' memory lies.
    bool remaps_locked_memory = false;  ///< Kernels see locked pages at another address, as under WSL2.
    bool one_kind_of_image = false;     ///< Its compiler makes no machine code apart from the PTX.
    bool can_reset = false;             ///< A loss need not last as long as the process.
  };

  /// What a visit changed on its thread.
  struct ThreadState {
    bool pushed = false;
    int capture_mode = 0;
  };

  /// While one lives, this thread's calls share the set-up that each would otherwise do for itself, which
  /// on a GPU costs as much as a small call. Only Gangway's own code may run meanwhile.
  class Visit {
   public:
    explicit Visit(Device& device) : device_(device), outer_(visited_) {
      if (outer_ == &device) return;
      before_ = device.enter();
      visited_ = &device;
    }
    Visit(const Visit&) = delete;
    ~Visit() {
      if (outer_ == &device_) return;
      device_.leave(before_);
      visited_ = outer_;
    }

   private:
    static inline thread_local Device* visited_ = nullptr;

    Device& device_;
    Device* const outer_;
    ThreadState before_;
  };

  Device(Identity identity, const Traits& traits) : identity(std::move(identity)), traits(traits) {}
  virtual ~Device() = default;

  const Identity identity;
  const Traits traits;

  bool lost() const { return lost_.load(std::memory_order_acquire); }
  /// Throws the first fatal error, if there was one. Refuses a call from a stream's callback too.
  void check_alive() const {
    if (in_stream_callback || lost()) refuse_work();
  }
  /// Keeps the first fatal error.
  void lose(CudaResult result, const char* cause) noexcept;
  /// Waits for all work, and forgets a fatal error if the device `can_reset`.
  virtual void reset() { wait(); }

  virtual int32_t attribute(gw_attribute attribute) = 0;
  virtual uint64_t option(gw_device_option option) = 0;
  virtual void set_option(gw_device_option option, uint64_t value) = 0;
  /// Whether any library in the process has started the device. Asking does not start it.
  virtual bool started() = 0;
  virtual Raw context() = 0;
  virtual void set_current() = 0;
  virtual void push_current() = 0;
  virtual void pop_current() = 0;

  /// These three take another device of the same type.
  virtual bool can_access(Device& peer) = 0;
  virtual void set_access(Device& peer, bool enabled) = 0;
  /// Queues a copy between the memory of two devices, one of which is this.
  virtual void copy_between(Device& target, const Place& to, Device& source, const Place& from,
                            const Extent& extent, Raw stream) = 0;

  /// Registers an OpenGL object. Null if the device cannot share memory with the current OpenGL context.
  virtual std::unique_ptr<SharedGl> share_gl(const GlName& object, uint32_t flags) = 0;

  /// Refuses a raw value from outside that is not this device's, as far as it can tell.
  virtual void check_foreign(gw_kind kind, Raw raw) = 0;
  /// Destroys a raw value. For an array, a mipmap or a module it first waits for all work on the device.
  virtual void destroy(gw_kind kind, Raw raw) noexcept = 0;

 protected:
  void forget_loss() { lost_ = false; }

 private:
  [[noreturn]] void refuse_work() const;
  virtual ThreadState enter() { return {}; }
  virtual void leave(ThreadState /*before*/) noexcept {}

  mutable std::mutex losing_;
  std::atomic<bool> lost_ = false;
  CudaResult first_result_{};
  std::string first_cause_;
};

}  // namespace gw
