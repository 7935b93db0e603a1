#pragma once

#include "memory/block.hpp"
#include "memory/dirty_map.hpp"
#include "memory/view.hpp"

namespace gw {

class Stream;

/// An array with a pinned host side and, unless zero-copy, a device side. Every change of its
/// status, marks and state word happens here.
class Resident : public Object, public std::enable_shared_from_this<Resident> {
 public:
  static constexpr gw_kind kind = GW_KIND_RESIDENT;

  struct Traffic {
    uint64_t bytes = 0;
    uint64_t refreshes = 0;
  };

  struct State {
    gw_resident_status status = GW_RESIDENT_NO_ACTION;
    Traffic up;
    Traffic down;
  };

  Resident(Context& context, uint64_t count, uint64_t element_size, uint32_t flags);

  Context& context;
  const uint64_t count;
  const uint64_t element_size;
  const uint32_t flags;

  Resources resources() override;
  uint64_t footprint() const override { return count * element_size; }

  State state();
  void set_status(gw_resident_status status);
  /// With no stream, these return when done.
  void refresh(gw_side side, Stream* stream);
  void refresh_range(gw_side side, uint64_t first, uint64_t length, Stream* stream);

  View view();
  std::byte* access(uint64_t first, uint64_t length, uint32_t access);
  void read(uint64_t first, uint64_t length, void* elements);
  void write(uint64_t first, uint64_t length, const void* elements);
  void fill(uint64_t first, uint64_t length, const void* element);

  /// One side's memory, for use that Gangway cannot follow. Empty if the array is.
  Slice expose(gw_side side);
  /// The device side, up to date, for a kernel that Gangway does not launch.
  Slice marshal();
  void borrow_device_side(uint64_t pointer);

  /// Work that uses the device side holds this from `prepare_device` until it has been submitted, so that
  /// no other thread's work comes between its ordering and its stamp.
  using Lock = std::unique_lock<std::mutex>;
  Lock lock() { return Lock(mutex_); }
  /// The device side, uploaded if it is behind: on `stream`, or with none at once. For work that Gangway
  /// only records, these two leave that to each launch of the graph.
  Slice prepare_device(const Lock&, Stream* stream);
  /// Notes that the work may write it.
  void device_written(const Lock&, const Stream* stream = nullptr);
  /// Notes that the sides may differ anywhere, as they do after work that fails midway.
  void mark_all(const Lock&) { dirty_.mark_all(); }
  /// Notes that work which Gangway cannot follow may write it at any time.
  void stop_tracking(const Lock&) { dirty_.stop_tracking(); }

 private:
  /// Whether the caller asked for a refresh, or host access or a launch needs one.
  enum class Refresh { asked_for, implied };

  bool zero_copy() const { return (flags & GW_RESIDENT_ZERO_COPY) != 0; }
  const Slice& device_side();
  void replace_device_side(Slice slice);
  Slice exposed_side(gw_side side);
  /// False if the copy was only captured into a graph.
  bool move(gw_side side, DirtyMap::Run within, Stream* chosen, Refresh why);
  void refresh_all(gw_side side, Stream* stream, Refresh why);
  void change_status(gw_resident_status status);

  const Slice host_;
  std::mutex mutex_;
  std::mutex device_mutex_;  // Lets a finalizer read `device_` while a refresh holds `mutex_`.
  Slice device_;
  bool lent_ = false;                 // `device_` is memory that the user set.
  bool host_written_unseen_ = false;  // A pointer or a view through which that can happen is out.
  DirtyMap dirty_;
  State state_;
};

}  // namespace gw
