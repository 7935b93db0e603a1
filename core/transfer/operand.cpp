#include "transfer/operand.hpp"

#include "memory/address_map.hpp"
#include "runtime/devices.hpp"
#include "runtime/stream.hpp"

namespace gw {
namespace {

/// An endpoint on its way to being an operand.
class Checker {
 public:
  Checker(const Endpoint& endpoint, const char* name, Context& context)
      : given_(endpoint), name_(name), context_(context), array_(endpoint.array) {
    if (endpoint.kind != GW_ENDPOINT_RAW_ARRAY) return;
    if (endpoint.address == 0) {
      fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_handle, "{}: the raw array is 0", name);
    }
    array_ = Array::wrap(context, endpoint.address, GW_BORROW);
  }

  /// 0 for linear memory.
  uint64_t texel_size() const { return array_ ? array_->shape.texel_size() : 0; }

  /// All of it, from where the box starts.
  Extent whole() const {
    const auto rest = [](uint64_t size, uint64_t start) { return size > start ? size - start : 0; };
    const Offset& start = given_.origin;
    if (array_) {
      const Extent all = array_->shape.extent();
      if (start.x > all.width || start.y > all.height || start.z > all.depth)
        check_inside_array(start, {0, 0, 0});
      return {rest(all.width, start.x), rest(all.height, start.y), rest(all.depth, start.z)};
    }
    if (pitched()) {
      return {rest(given_.buffer->layout.row_bytes(), start.x), rest(given_.buffer->layout.rows, start.y)};
    }
    const uint64_t bytes = given_.buffer                        ? given_.buffer->reach()
                           : given_.resident                    ? given_.resident->footprint()
                           : given_.kind == GW_ENDPOINT_POINTER ? pointer_slice(1).reach()
                                                                : given_.length;
    if (bytes >= too_large)
      fail(GW_ERROR_INVALID_ARGUMENT, "extent needs the length of {}, which is not given", name_);
    return {rest(bytes, start.x)};
  }

  bool is_run() const { return !array_ && !pitched(); }

  void check_elements(uint64_t texel) const {
    const uint64_t size = given_.element_size;
    if (array_ || texel == 0 || size == 0 || texel % size == 0) return;
    refuse("{}: an element_size of {} bytes does not divide the array's texel of {} bytes", name_, size,
           texel);
  }

  Operand finish(const Extent& extent, uint64_t unit) const {
    const Offset origin{capped_product(given_.origin.x, unit), given_.origin.y, given_.origin.z};
    if (!array_) return linear(origin, extent);
    check_inside_array(origin, extent);
    return {Space::device, array_->place().moved(origin), array_};
  }

 private:
  bool pitched() const { return given_.buffer && given_.buffer->layout.rows > 0; }

  Slice pointer_slice(uint64_t bytes) const {
    return address_map::resolve(context_, given_.address, bytes, name_);
  }

  void check_inside_array(const Offset& origin, const Extent& extent) const {
    const Extent all = array_->shape.extent();
    const auto check = [&](const char* axis, uint64_t start, const char* size, uint64_t length,
                           uint64_t limit) {
      if (capped_sum(start, length) <= limit) return;
      fail(GW_ERROR_OUT_OF_RANGE, CudaResult::invalid_value, "{}: {} {} plus {} {} is past the {} of {}, {}",
           name_, axis, start, size, length, size, array_->named("the array"), limit);
    };
    check("x (in bytes)", origin.x, "width", extent.width, all.width);
    check("y", origin.y, "height", extent.height, all.height);
    check("z", origin.z, "depth", extent.depth, all.depth);
  }

  /// The strides, checked as the driver does wherever they take part.
  Place strides(const Offset& origin, const Extent& extent) const {
    Place place;
    place.pitch = given_.pitch != 0 ? given_.pitch : pitched() ? given_.buffer->layout.pitch : extent.width;
    place.rows = given_.rows != 0 ? given_.rows : extent.height;
    const bool slices = extent.depth > 1 || origin.z > 0;
    const bool rows = slices || extent.height > 1 || origin.y > 0;
    if (rows && place.pitch < capped_sum(origin.x, extent.width)) {
      refuse("{}: pitch {} is less than x {} plus width {}", name_, place.pitch, origin.x, extent.width);
    }
    if (slices && place.rows < capped_sum(origin.y, extent.height)) {
      refuse("{}: rows {} is less than y {} plus height {}", name_, place.rows, origin.y, extent.height);
    }
    if (rows && place.pitch != extent.width && place.pitch > context_.limit(GW_ATTRIBUTE_MAX_PITCH)) {
      refuse("{}: pitch {} is above the limit of {}", name_, place.pitch,
             context_.limit(GW_ATTRIBUTE_MAX_PITCH));
    }
    return place;
  }

  Operand linear(const Offset& origin, const Extent& extent) const {
    const Place given = strides(origin, extent);
    uint64_t end = capped_sum(origin.x, extent.width);
    if (!extent.empty()) {
      const uint64_t last_slice = capped_product(capped_sum(origin.z, extent.depth - 1), given.rows);
      const uint64_t last_row = capped_sum(last_slice, capped_sum(origin.y, extent.height - 1));
      end = capped_sum(capped_product(last_row, given.pitch), end);
    }
    if (end == too_large) {
      fail(GW_ERROR_OUT_OF_RANGE,
           given_.buffer || given_.kind == GW_ENDPOINT_POINTER ? CudaResult::invalid_value : CudaResult::none,
           "{}: the box's offsets, width, height and depth overflow", name_);
    }
    if (extent.empty()) return {};

    if (given_.kind == GW_ENDPOINT_STACK) check_steps_by_slices(given, origin, extent, end);
    Operand operand = locate(end);
    Place& place = operand.place;
    place.pitch = given.pitch;
    place.rows = given.rows;
    place = place.moved(origin);
    // Strides that take no part are made harmless.
    if (extent.height == 1 && extent.depth == 1) place.pitch = extent.width;
    if (extent.depth == 1) place.rows = extent.height;
    return operand;
  }

  /// Slices of another size than the box's would be copied askew, with every byte in range.
  void check_steps_by_slices(const Place& strides, const Offset& origin, const Extent& extent,
                             uint64_t end) const {
    const uint64_t slice = given_.movable->slice_bytes;
    if (extent.depth > 1 || origin.z > 0) {
      if (strides.pitch * strides.rows == slice) return;
      refuse("{}: the stack's slices have {} bytes, but the box's have {} rows of {} bytes", name_, slice,
             strides.rows, strides.pitch);
    }
    if ((extent.height > 1 || origin.y > 0) && end > slice && strides.pitch != slice) {
      refuse("{}: the stack's slices have {} bytes, which is neither the box's {} nor a row's {}", name_,
             slice, end, strides.pitch);
    }
  }

  /// The memory, which must have `bytes`.
  Operand locate(uint64_t bytes) const {
    const auto require = [&](uint64_t available, CudaResult result, const char* noun) {
      if (bytes <= available) return;
      fail(GW_ERROR_OUT_OF_RANGE, result, "{}: the box needs {} bytes, but {} has {}", name_, bytes,
           given_.buffer ? given_.buffer->named(noun) : noun, available);
    };
    if (given_.buffer) {
      require(given_.buffer->reach(), CudaResult::invalid_value, "the buffer");
      return in_block(given_.buffer->slice, bytes);
    }
    if (given_.resident) {
      require(given_.resident->footprint(), CudaResult::invalid_value, "the resident array");
      return {Space::device, {Place::device}};
    }
    if (given_.kind == GW_ENDPOINT_POINTER) {
      Slice slice = pointer_slice(bytes);
      require(slice.reach(), CudaResult::invalid_value, "the allocation, from this pointer on,");
      return in_block(std::move(slice), bytes);
    }
    require(given_.length, CudaResult::none,
            given_.kind == GW_ENDPOINT_STACK ? "the stack" : "the host memory's length");
    if (given_.movable) return {Space::cpu_only, {}, {}, given_.movable.get()};
    if (given_.address == 0) refuse("{}: value is a null address", name_);

    Slice known = address_map::find_live(given_.address, name_);
    if (known && !known.block->borrowed()) {
      if (known.block->memory() != GW_MEMORY_PINNED)
        refuse("{}: value is device memory, not host memory", name_);
      require(known.reach(), CudaResult::invalid_value, "the pinned allocation, from this address on,");
    }
    if (!known || known.block->memory() != GW_MEMORY_PINNED) return outside_blocks(given_.address, bytes);
    if (known.reach() < bytes) {
      Operand operand = outside_blocks(given_.address, bytes);
      if (operand.space == Space::ordinary && known.place().kind == Place::pinned)
        operand.space = Space::cpu_only;
      operand.resource = std::move(known.block);
      return operand;
    }
    // A caller who has read the raw address expects an asynchronous copy, as from the driver.
    const bool queued = given_.kind == GW_ENDPOINT_HOST && known.block->exposed();
    Operand operand = in_block(std::move(known), bytes);
    if (operand.space == Space::pinned && !queued) operand.space = Space::lent_pinned;
    return operand;
  }

  Operand in_block(Slice slice, uint64_t bytes) const {
    const Place place = slice.place();
    Operand operand = place.kind == Place::ordinary
                          ? outside_blocks(place.address, bytes)
                          : Operand{place.kind == Place::device ? Space::device : Space::pinned, place};
    operand.resource = std::move(slice.block);
    return operand;
  }

  /// Host memory that Gangway has not locked, though another library may have.
  Operand outside_blocks(uint64_t address, uint64_t bytes) const {
    const Place ordinary{Place::ordinary, address};
    const auto known = context_.device.find_memory(address);
    if (!known) return {Space::ordinary, ordinary};
    if (known->memory != GW_MEMORY_PINNED && !known->managed) {
      refuse("{}: the host address {:#x} is device memory", name_, address);
    }
    // The driver refuses a copy that starts in pinned memory and runs past its end.
    if (!known->range.contains(address + bytes - 1)) return {Space::cpu_only, ordinary};
    if (known->managed) return {Space::lent_pinned, ordinary};
    return {Space::lent_pinned, {Place::pinned, address, known->mapped + known->offset_of(address)}};
  }

  const Endpoint& given_;
  const char* name_;
  Context& context_;
  std::shared_ptr<Array> array_;
};

/// The device to ask about raw values from outside.
Context& asking_context(std::initializer_list<const Endpoint*> endpoints, Stream* stream) {
  if (stream) return stream->context;
  for (const Endpoint* endpoint : endpoints) {
    if (endpoint->array) return endpoint->array->context;
    if (endpoint->buffer) return endpoint->buffer->context;
    if (endpoint->resident) return endpoint->resident->context;
  }
  return current_context();
}

/// The bytes that the box's width, and each x, count.
uint64_t unit_of(const Box& box, uint64_t texel) {
  if (box.texel_size != 0 && texel != 0 && box.texel_size != texel) {
    refuse("texel_size: the element size is given as {} bytes, but the array's texel has {} bytes",
           box.texel_size, texel);
  }
  if (box.unit != GW_EXTENT_TEXELS) return 1;
  if (texel == 0) fail(GW_ERROR_INVALID_ARGUMENT, "extent counts texels, but no array takes part");
  return texel;
}

Extent extent_of(const Box& box, uint64_t unit, const Checker& to, const Checker* from) {
  if (box.unit == GW_EXTENT_BYTES || box.unit == GW_EXTENT_TEXELS) {
    return {capped_product(box.extent.width, unit), box.extent.height, box.extent.depth};
  }
  if (box.unit == GW_EXTENT_DESTINATION) return to.whole();
  if (!from) fail(GW_ERROR_INVALID_ARGUMENT, "extent needs a source, which a fill does not have");
  if (box.unit == GW_EXTENT_SOURCE) return from->whole();
  if (!to.is_run() || !from->is_run()) {
    fail(GW_ERROR_INVALID_ARGUMENT,
         "extent is GW_EXTENT_SHORTER, which arrays and pitched buffers cannot use");
  }
  return {std::min(to.whole().width, from->whole().width)};
}

/// Joins rows and slices that follow each other on both operands, since one long run is the cheapest copy.
void simplify(CheckedCopy& copy, std::initializer_list<Place*> places) {
  const auto all = [&](auto holds) { return std::ranges::all_of(places, holds); };
  Extent& extent = copy.extent;
  if (extent.empty() || !all([](Place* place) { return place->kind != Place::array; })) return;
  if (all([&](Place* place) { return place->rows == extent.height; })) {
    extent = {extent.width, extent.height * extent.depth};
    for (Place* place : places) place->rows = extent.height;
  }
  if (extent.depth == 1 && all([&](Place* place) { return place->pitch == extent.width; })) {
    extent = {extent.bytes()};
    for (Place* place : places) *place = place->packed(extent);
  }
}

}  // namespace

CheckedCopy check_copy(const Endpoint& destination, const Endpoint& source, const Box& box, Stream* stream) {
  if (destination.buffer) destination.buffer->require_writable();
  if (destination.movable && source.movable) {
    fail(GW_ERROR_INVALID_ARGUMENT, "destination and source are both movable memory or stacks");
  }
  Context& context = asking_context({&destination, &source}, stream);
  const Checker to(destination, "destination", context);
  const Checker from(source, "source", context);
  const uint64_t texel = to.texel_size() != 0 ? to.texel_size() : from.texel_size();
  // A copy of bytes takes any formats and may split texels, as the driver's does.
  const bool names_texels = box.unit == GW_EXTENT_TEXELS || box.texel_size != 0;
  if (names_texels && from.texel_size() != 0 && from.texel_size() != texel) {
    refuse("the destination's texels have {} bytes and the source's {}", texel, from.texel_size());
  }
  const uint64_t unit = unit_of(box, texel);
  to.check_elements(texel);
  from.check_elements(texel);

  const Extent extent = extent_of(box, unit, to, &from);
  CheckedCopy copy{to.finish(extent, unit), from.finish(extent, unit), extent};
  simplify(copy, {&copy.to.place, &copy.from.place});
  return copy;
}

CheckedCopy check_fill(const Endpoint& destination, const Box& box, uint64_t pattern_size, Stream* stream) {
  if (destination.kind == GW_ENDPOINT_HOST || destination.kind == GW_ENDPOINT_SPAN || destination.movable) {
    fail(GW_ERROR_INVALID_ARGUMENT, "destination is host memory; a fill needs a buffer or an array");
  }
  if (destination.buffer) destination.buffer->require_writable();
  const Checker to(destination, "destination", asking_context({&destination}, stream));
  const uint64_t unit = unit_of(box, to.texel_size());
  const Extent extent = extent_of(box, unit, to, nullptr);
  CheckedCopy fill{to.finish(extent, unit), {}, extent};
  const uint64_t texel = to.texel_size();
  const uint64_t x = fill.to.place.origin.x;
  if (texel != 0 && (x % texel != 0 || extent.width % texel != 0)) {
    refuse("destination: x {} and width {} must be multiples of the texel's {} bytes", x, extent.width,
           texel);
  }
  const uint64_t period = texel != 0 ? texel : extent.width;
  if (pattern_size == 0 || pattern_size >= too_large || period % pattern_size != 0) {
    refuse("pattern_size {} does not divide the {} bytes of {}", pattern_size, period,
           texel != 0 ? "a texel" : "the box's width");
  }
  simplify(fill, {&fill.to.place});
  return fill;
}

}  // namespace gw
