#include "exchange/sharing.hpp"

#include "memory/address_map.hpp"
#include "runtime/devices.hpp"
#include "runtime/stream.hpp"
#include "support/arithmetic.hpp"
#include "support/process.hpp"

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
  const Tensor::Space space = context.is_host()                ? Tensor::Space::host
                              : request.side == GW_SIDE_DEVICE ? Tensor::Space::device
                              : request.label_as_cpu           ? Tensor::Space::host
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
    if (forked) return;
    const Reaper::Scope scope;
    owner.reset();
    context.collect();
  };
  return publish_tensor(std::move(tensor), std::shared_ptr<void>(nullptr, std::move(release)));
}

Context& context_of(const Tensor& tensor, Context& home) {
  if (tensor.space != Tensor::Space::device) return home;
  if (home.is_host())
    fail(GW_ERROR_NOT_SUPPORTED, "the tensor is on a GPU, but Gangway uses the host device");
  return context_at(tensor.ordinal);
}

bool locked_by_others(Context& context, uint64_t address) {
  // The lock may be that of an earlier import, which is disposed and about to lift it.
  context.collect(SIZE_MAX);
  if (!context.device.find_memory(address)) return false;
  context.reaper.drain();
  return context.device.find_memory(address).has_value();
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
  if (const Slice known = address_map::find_live(wrapping.address, "the tensor's data")) {
    wrapping.memory = known.block->memory();
  } else {
    wrapping.pin = !locked_by_others(context, wrapping.address);
  }
  return wrapping;
}

}  // namespace

uint64_t export_tensor(const std::shared_ptr<Buffer>& buffer, const Export& request) {
  Context& context = buffer->context;
  Tensor tensor = plan(context, buffer->layout, buffer->reach(), request);
  tensor.read_only |= buffer->read_only;
  const uint64_t start = buffer->exposed_pointer(request.side);
  if (buffer->slice && request.consumer) {
    buffer->slice.block->usage.precede(*request.consumer);
  } else if (buffer->slice) {
    buffer->slice.block->usage.wait();
  }
  return publish(context, std::move(tensor), start, request, buffer);
}

uint64_t export_tensor(Resident& resident, const Export& request) {
  Context& context = resident.context;
  Tensor tensor = plan(context, {resident.count, resident.element_size}, resident.footprint(), request);
  if (request.side == GW_SIDE_HOST) {
    const uint32_t access = GW_ACCESS_READ | GW_ACCESS_KEEP | (request.read_only ? 0 : GW_ACCESS_WRITE);
    const uint64_t start = address_of(resident.access(0, resident.count, access));
    return publish(context, std::move(tensor), start, request, resident.resources()[0]);
  }

  const Slice slice = resident.prepare_device(request.consumer.get());
  if (!slice) return publish(context, std::move(tensor), 0, request, nullptr);
  if (!request.consumer) slice.block->usage.wait();
  slice.block->expose();
  if (!request.read_only) {
    resident.expose(GW_SIDE_DEVICE);
    resident.device_written();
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
  buffer_->context.require_same(producer->context, "stream");
  if (buffer_->slice) buffer_->slice.block->stamp(producer->submitted());
}

}  // namespace gw
