#pragma once

#include <array>

#include "runtime/mark.hpp"
#include "services/spin_lock.hpp"

namespace gw {

/// What a piece of work does to a resource. Work that may write conflicts with all other work, and
/// work that only reads conflicts only with writes.
enum class Access { read, write };

/// The queued work that may still touch something: for each stream, the marks of its last read and of
/// its last write. Its size follows the streams that are busy, however many have come and gone.
class Usage {
 public:
  /// The state words of the views over a resource; see gw_view.
  enum Gate { buffer_gate, read_only_gate, resident_gate };

  /// Notes queued work, and closes the gates to host access that conflicts with it.
  void add(const MarkPointer& mark, Access access);
  /// Forgets all work, which must be over, and closes the gates.
  void clear() noexcept;

  /// The work that conflicts with `access` and is not known to be done.
  std::vector<MarkPointer> conflicts(Access access);
  /// Waits for that work.
  void wait(Access access);
  /// By what is already known, with no call to the device.
  bool known_idle() noexcept;
  /// Whether all of the work is over.
  bool idle() noexcept;

  const std::atomic<uint32_t>& gate(Gate gate) const { return gates_[gate]; }
  /// Sets a state word to those of these gw_access bits that conflict with no queued work.
  void set_gate(Gate gate, uint32_t access) noexcept;

 private:
  /// At least one of the two is set.
  struct Stamp {
    MarkPointer last_read;
    MarkPointer last_write;

    const MarkPointer& last_use() const {
      return !last_write || (last_read && last_read->tick > last_write->tick) ? last_read : last_write;
    }
  };

  void drop_known_done() noexcept;

  SpinLock mutex_;
  std::vector<Stamp> stamps_;
  size_t prune_at_ = 0;
  std::array<std::atomic<uint32_t>, 3> gates_{};
};

}  // namespace gw
