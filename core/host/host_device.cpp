#include "host/host_device.hpp"

#include <cstdlib>
#include <thread>

#include "device/rows.hpp"
#include "emulator/emulator.hpp"
#include "host/attributes.hpp"
#include "platform/pages.hpp"
#include "platform/system.hpp"
#include "support/scope.hpp"

namespace gw::host {
namespace {

constexpr uint64_t alignment = 512;

using Clock = std::chrono::steady_clock;

struct HostEvent {
  bool timed = false;
  std::mutex mutex;
  Scheduler::Points points;
  std::shared_ptr<Clock::time_point> time;

  Scheduler::Points latest() {
    const std::lock_guard lock(mutex);
    return points;
  }
};

/// An array's texels are plain rows.
Place as_linear(const Place& place) {
  if (place.kind != Place::array) return place;
  const auto& texels = *pointer_to<emulator::Texels>(place.address);
  return Place{Place::device, address_of(texels.data)}.packed(texels.shape.extent()).moved(place.origin);
}

template <class Word>
bool has_come(const Awaited& awaited) {
  const Word word = std::atomic_ref(*pointer_to<Word>(awaited.address)).load();
  const auto value = static_cast<Word>(awaited.value);
  switch (awaited.comparison) {
    case GW_WAIT_AT_LEAST: return static_cast<std::make_signed_t<Word>>(word - value) >= 0;
    case GW_WAIT_EQUAL: return word == value;
    case GW_WAIT_AND: return (word & value) != 0;
    case GW_WAIT_NOR: return ~(word | value) != 0;
  }
  return true;
}

}  // namespace

HostDevice::HostDevice(int32_t ordinal)
    : Device({GW_DEVICE_HOST, ordinal, "Gangway host device", usable_memory() / 2, imitated_version},
             {.memory_is_ram = true, .one_kind_of_image = true, .can_reset = true}) {}

int32_t HostDevice::attribute(gw_attribute attribute) { return host::attribute(attribute); }
uint64_t HostDevice::free_memory() {
  return identity.total_memory - std::min(allocated_.load(), identity.total_memory);
}
bool HostDevice::started() { return true; }
Raw HostDevice::context() { return address_of(this); }
void HostDevice::set_current() {}
void HostDevice::push_current() {}
void HostDevice::pop_current() {}
void HostDevice::wait() {
  check_alive();
  scheduler_.drain_all();
  check_alive();
}

void HostDevice::reset() {
  scheduler_.drain_all(/*even_if_lost=*/true);
  forget_loss();
  std::vector<std::function<void()>> due;
  {
    const std::lock_guard guard(mutex_);
    due.swap(after_reset_);
  }
  for (const auto& release : due) release();
}

std::unique_ptr<SharedGl> HostDevice::share_gl(const GlName&, uint32_t) { return nullptr; }
bool HostDevice::can_access(Device&) { return true; }
void HostDevice::set_access(Device&, bool) {}

void HostDevice::copy_between(Device&, const Place& to, Device&, const Place& from, const Extent& extent,
                              Raw stream) {
  copy(to, from, extent, stream);
}

uint64_t HostDevice::allocate(uint64_t bytes) {
  void* memory = nullptr;
  if (bytes <= identity.total_memory) {
    const bool fits = allocated_.fetch_add(bytes) + bytes <= identity.total_memory;
    if (fits) memory = allocate_aligned(bytes, alignment);
    if (!memory) allocated_ -= bytes;
  }
  if (!memory)
    fail(GW_ERROR_OUT_OF_MEMORY, CudaResult::out_of_memory, "the host device has no {} bytes left", bytes);
  return address_of(memory);
}

void HostDevice::free(Range memory) noexcept {
  when_idle([this, memory] {
    free_aligned(pointer_to<void>(memory.address));
    allocated_ -= memory.length;
  });
}

KnownMemory HostDevice::allocate_pinned(uint64_t bytes) {
  const Range range{address_of(map_pages(bytes)), bytes};
  const OnFailure unmap([&] { unmap_pages(pointer_to(range.address), bytes); });
  return {GW_MEMORY_PINNED, range, lock(range).address};
}

void HostDevice::free_pinned(Range memory) noexcept {
  when_idle([this, memory] {
    if (unlock(memory.address)) unmap_pages(pointer_to(memory.address), memory.length);
  });
}

Mapping HostDevice::lock(Range memory) {
  check_alive();
  const std::lock_guard guard(mutex_);
  const auto next = locked_.lower_bound(memory.address + memory.length);
  if (next != locked_.begin() && std::prev(next)->first + std::prev(next)->second > memory.address) {
    fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::already_registered, "address {:#x} is registered already",
         memory.address);
  }
  locked_.emplace(memory.address, memory.length);
  return {memory.address};
}

bool HostDevice::unlock(uint64_t address) noexcept {
  scheduler_.drain_all();
  if (lost()) return false;
  const std::lock_guard guard(mutex_);
  return locked_.erase(address) == 1;
}

// No one else allocates from this device, so nothing foreign is known to it or owned through it.
void HostDevice::free_foreign_pinned(uint64_t) noexcept {}
std::optional<KnownMemory> HostDevice::find_memory(uint64_t) { return std::nullopt; }

void HostDevice::check_foreign(gw_kind kind, Raw raw) {
  if (kind == GW_KIND_STREAM && raw == per_thread_stream) return;
  fail(GW_ERROR_INVALID_HANDLE, CudaResult::invalid_handle,
       "raw value {:#x} is none of the host device's live ones", raw);
}

void HostDevice::destroy(gw_kind kind, Raw raw) noexcept {
  switch (kind) {
    case GW_KIND_ARRAY: return destroy_array(raw);
    case GW_KIND_MIPMAP: return destroy_mipmap(raw);
    case GW_KIND_SURFACE: return emulator::destroy_surface(raw);
    case GW_KIND_TEXTURE: return emulator::destroy_texture(raw);
    case GW_KIND_STREAM: return scheduler_.destroy(raw);
    case GW_KIND_EVENT: delete pointer_to<HostEvent>(raw); return;
    case GW_KIND_MODULE: return unload_module(raw);
    default: std::terminate();  // No other kind has a raw value.
  }
}

Raw HostDevice::create_stream(const StreamTraits& traits) {
  constexpr int32_t highest_priority = -5;
  check_alive();
  return scheduler_.create({traits.flags, std::clamp(traits.priority, highest_priority, 0)});
}

StreamTraits HostDevice::describe_stream(Raw stream) { return scheduler_.traits(stream); }
Capture HostDevice::capture_of(Raw) { return Capture::none; }

void HostDevice::wait_stream(Raw stream) {
  // Core calls this when it has no memory to record a piece of work, so it must wait even then.
  const OnFailure at_least_its_own([&] { attempt([&] { scheduler_.drain(stream); }); });
  scheduler_.wait(scheduler_.frontier(stream, false));
}

bool HostDevice::query_stream(Raw stream) { return scheduler_.reached(scheduler_.frontier(stream, false)); }

void HostDevice::follow(Raw stream, Raw event) {
  scheduler_.enqueue(stream, [] {}, pointer_to<HostEvent>(event)->latest());
}

void HostDevice::wait_value(Raw stream, const Awaited& word) {
  scheduler_.enqueue(stream, [this, word] {
    const auto test = word.size == sizeof(uint64_t) ? has_come<uint64_t> : has_come<uint32_t>;
    while (!test(word) && !lost()) std::this_thread::sleep_for(std::chrono::microseconds(50));
  });
}

void HostDevice::call_back(Raw stream, DoneCallback callback) {
  const auto work = [this, callback = std::move(callback)] {
    std::exception_ptr failure;
    try {
      check_alive();
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    callback(failure);
  };
  scheduler_.enqueue(stream, work, {}, Scheduler::IfLost::run);
}

Raw HostDevice::create_event(uint32_t flags) {
  check_alive();
  return address_of(new HostEvent{(flags & GW_EVENT_NO_TIMING) == 0});
}

void HostDevice::record(Raw event, Raw stream) {
  check_alive();
  auto& state = *pointer_to<HostEvent>(event);
  const std::lock_guard lock(state.mutex);
  if (!state.timed) {
    state.points = scheduler_.frontier(stream, true);
    return;
  }
  auto time = std::make_shared<Clock::time_point>();
  state.points = {scheduler_.enqueue(stream, [time] { *time = Clock::now(); })};
  state.time = std::move(time);
}

void HostDevice::record_all(Raw event) {
  auto& state = *pointer_to<HostEvent>(event);
  const std::lock_guard lock(state.mutex);
  state.points = scheduler_.everything();
}

void HostDevice::wait_event(Raw event) { scheduler_.wait(pointer_to<HostEvent>(event)->latest()); }
bool HostDevice::query_event(Raw event) { return scheduler_.reached(pointer_to<HostEvent>(event)->latest()); }

float HostDevice::elapsed(Raw start, Raw end) {
  const auto time_of = [&](Raw raw, const char* name) {
    auto& event = *pointer_to<HostEvent>(raw);
    const std::lock_guard lock(event.mutex);
    if (!event.time) {
      fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_handle, "{} was never recorded, or keeps no time",
           name);
    }
    if (!scheduler_.reached(event.points))
      fail(GW_ERROR_DRIVER, CudaResult::not_ready, "{} is not complete yet", name);
    return *event.time;
  };
  const auto from = time_of(start, "start");
  return std::chrono::duration<float, std::milli>(time_of(end, "end") - from).count();
}

void HostDevice::copy(const Place& to, const Place& from, const Extent& extent, Raw stream) {
  const auto work = [target = as_linear(to), source = as_linear(from), extent] {
    copy_rows(target, source, extent);
  };
  if (to.kind != Place::ordinary && from.kind != Place::ordinary)
    return void(scheduler_.enqueue(stream, work));
  // The caller waits for ordinary memory anyway, so it is spared two thread switches.
  scheduler_.wait(scheduler_.frontier(stream, true));
  work();
}

void HostDevice::fill(const Place& to, const Extent& extent, std::span<const std::byte> pattern, Raw stream) {
  scheduler_.enqueue(stream, [to, extent, word = std::vector(pattern.begin(), pattern.end())] {
    std::byte* first = pointer_to(to.address);
    repeat(word, {first, extent.width});
    for (uint64_t row = 1; row < extent.height * extent.depth; ++row) {
      std::memcpy(first + to.distance({0, row % extent.height, row / extent.height}), first, extent.width);
    }
  });
}

}  // namespace gw::host
