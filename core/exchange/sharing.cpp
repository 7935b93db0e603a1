#include "exchange/sharing.hpp"

#include "memory/address_map.hpp"
#include "platform/system.hpp"
#include "runtime/devices.hpp"
#include "runtime/submission.hpp"
#include "support/arithmetic.hpp"

namespace gw {
namespace {

/// The tensor of all of some memory: its rows, or one axis from the offset on.
TensorLayout whole(const Layout& memory, const Export& request) {
  const auto in_elements = [&](uint64_t bytes, const char* what) {
    return static_cast<int64_t>(request.type.count_in(bytes, what));
  };
  const int64_t width = in_elements(memory.row_bytes(), memory.rows == 0 ? "the memory" : "a row");
  if (memory.rows == 0) {
    const int64_t rest = width - static_cast<int64_t>(request.offset);
    return {1, &rest, nullptr};
  }
  const std::array shape{static_cast<int64_t>(memory.rows), width};
  const std::array strides{in_elements(memory.pitch, "the pitch"), int64_t{1}};
  return {2, shape.data(), strides.data()};
}

/// All of an export but its address, checked against the `reach` bytes that may be touched.
Tensor plan(Context& context, const Layout& memory, uint64_t reach, const Export& request) {
  context.device.check_alive();
  if (request.consumer) context.require_same(request.consumer->context, "stream");
  const uint64_t available = reach / request.type.size;
  if (request.offset > available) {
    fail(GW_ERROR_OUT_OF_RANGE, "offset is {}, past the {} elements there are", request.offset, available);
  }
  TensorLayout layout =
      request.rank == 0 ? whole(memory, request) : TensorLayout(request.rank, request.shape, request.strides);
  const int64_t lowest = static_cast<int64_t>(request.offset) - static_cast<int64_t>(layout.before);
  const int64_t end = lowest + static_cast<int64_t>(layout.span);
  if (lowest < 0 || static_cast<uint64_t>(end) > available) {
    fail(GW_ERROR_OUT_OF_RANGE, "offset, shape and strides reach elements {} to {}, of {}", lowest, end - 1,
         available);
  }
  const Tensor::Space space = context.device.traits.memory_is_ram ? Tensor::Space::host
                              : request.side == GW_SIDE_DEVICE    ? Tensor::Space::device
                              : request.label_as_cpu              ? Tensor::Space::host
                                                                  : Tensor::Space::pinned;
  return {.layout = std::move(layout),
          .space = space,
          .ordinal = context.ordinal(),
          .element = request.type.element,
          .read_only = request.read_only};
}

uint64_t publish(Context& context, Tensor tensor, uint64_t start, const Export& request,
                 std::shared_ptr<Object> owner) {
  tensor.address = start + request.offset * request.type.size;
  // The deleter may be the last call that Gangway gets, so it releases what it can at once.
  auto release = [&context, owner = std::move(owner)](void*) mutable {
    if (orphaned()) return;
    const ReleaseQueue::Scope scope;
    owner.reset();
    context.collect();
  };
  return publish_tensor(std::move(tensor), std::shared_ptr<void>(nullptr, std::move(release)));
}

Context& context_of(const Tensor& tensor, Context& home) {
  if (tensor.space != Tensor::Space::device) return home;
  if (home.device.traits.memory_is_ram)
    fail(GW_ERROR_NOT_SUPPORTED, "the tensor is on a GPU, but Gangway uses the host device");
  return context_at(tensor.ordinal);
}

/// Makes the consumer's stream follow the work that conflicts with the tensor's use, or waits for that work.
void hand_over(Block& block, const Export& request) {
  const Access access = request.read_only ? Access::read : Access::write;
  if (!request.consumer) return block.usage.wait(access);
  const std::array<Use, 1> uses{{{&block, access, true}}};
  Submission(request.consumer->context, request.consumer.get(), uses).order();
}

/// Pages that are not locked are no CUDA host memory.
void label_by_lock(Tensor& tensor, const Block& block) {
  if (block.place().kind == Place::ordinary) tensor.space = Tensor::Space::host;
}

bool locked_by_others(Context& context, uint64_t address, uint64_t bytes) {
  if (!context.device.find_memory(address)) return false;
  // The lock may be that of an earlier import, which was forgotten and is about to lift it.
  context.releases.drain();
  if (!context.surplus.empty()) context.surplus.free_now();
  const auto known = context.device.find_memory(address);
  return known && known->range.contains(address + bytes - 1);
}

Buffer::Wrapping wrapping_of(const Tensor& tensor, Context& context) {
  const TensorLayout& layout = tensor.layout;
  Buffer::Wrapping wrapping{
      .memory = tensor.space == Tensor::Space::device ? GW_MEMORY_DEVICE : GW_MEMORY_PINNED,
      .address = layout.count == 0 ? 0 : tensor.address - layout.before * tensor.element_size,
      .layout = {layout.span, tensor.element_size},
      .read_only = tensor.read_only};
  if (tensor.space != Tensor::Space::host || layout.count == 0) return wrapping;

  // kDLCPU also names pinned memory, which cannot be locked again, and the host device's own.
  const uint64_t bytes = layout.span * tensor.element_size;
  const Slice known = address_map::find_live(wrapping.address, "the tensor's data");
  if (known) wrapping.memory = known.block->memory();
  if (wrapping.memory == GW_MEMORY_PINNED && (known || !locked_by_others(context, wrapping.address, bytes))) {
    wrapping.locking = Buffer::Locking::for_kernels;
  }
  return wrapping;
}

}  // namespace

uint64_t export_tensor(const std::shared_ptr<Buffer>& buffer, const Export& request) {
  Context& context = buffer->context;
  Tensor tensor = plan(context, buffer->layout, buffer->reach(), request);
  tensor.read_only |= buffer->read_only();
  const uint64_t start = buffer->exposed_pointer(request.side);
  if (buffer->slice) {
    label_by_lock(tensor, *buffer->slice.block);
    hand_over(*buffer->slice.block, request);
  }
  return publish(context, std::move(tensor), start, request, buffer);
}

uint64_t export_tensor(Resident& resident, const Export& request) {
  Context& context = resident.context;
  Tensor tensor = plan(context, {resident.count, resident.element_size}, resident.footprint(), request);
  if (request.side == GW_SIDE_HOST) {
    const uint32_t access = GW_ACCESS_READ | GW_ACCESS_KEEP | (request.read_only ? 0 : GW_ACCESS_WRITE);
    const uint64_t start = address_of(resident.access(0, resident.count, access));
    const auto block = std::static_pointer_cast<Block>(resident.resources()[0]);
    if (block) label_by_lock(tensor, *block);
    return publish(context, std::move(tensor), start, request, block);
  }

  const Resident::Lock lock = resident.lock();
  const bool captured = request.consumer && request.consumer->capture() == Capture::active;
  const Slice slice = resident.prepare_device(lock, captured ? nullptr : request.consumer.get());
  if (!slice) return publish(context, std::move(tensor), 0, request, nullptr);
  hand_over(*slice.block, request);
  slice.block->expose();
  if (!request.read_only) {
    resident.stop_tracking(lock);
    resident.device_written(lock);
  }
  return publish(context, std::move(tensor), slice.place().device_address(), request, slice.block);
}

Import::Import(Context& home, uint64_t managed, Stream* producer)
    : managed_(managed), owned_(new uint64_t{0}, [](const uint64_t* owned) {
        if (*owned != 0) delete_tensor(*owned);
        delete owned;
      }) {
  const Tensor tensor = read_tensor(managed);
  Context& context = context_of(tensor, home);
  Buffer::Wrapping wrapping = wrapping_of(tensor, context);
  wrapping.keeper = owned_;
  buffer_ = Buffer::wrap(context, std::move(wrapping));

  // A producer that was told of no stream orders its work before the default one.
  if (!producer && tensor.space == Tensor::Space::device) producer = buffer_->context.default_stream().get();
  if (!producer) return;
  const std::array<Use, 1> uses{{{buffer_->slice.block.get(), Access::write}}};
  Submission(buffer_->context, producer, uses).queue([](Raw) {});
}

}  // namespace gw
