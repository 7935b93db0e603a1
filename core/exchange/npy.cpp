#include "exchange/npy.hpp"

#include "transfer/pieces.hpp"

namespace gw {
namespace {

const ElementType* numpy_type(const ElementType* type) {
  if (!type || type->element != GW_ELEMENT_BFLOAT16) return type;
  fail(GW_ERROR_NOT_SUPPORTED,
       "element is bfloat16, which .npy files lack: save and load its bits as uint16");
}

struct Channel {
  gw_element element;
  gw_format format;
};

/// A format's own type comes first. A complex number is two channels.
constexpr auto channel_types = std::to_array<Channel>({{GW_ELEMENT_UINT8, GW_FORMAT_UINT8},
                                                       {GW_ELEMENT_INT8, GW_FORMAT_INT8},
                                                       {GW_ELEMENT_UINT16, GW_FORMAT_UINT16},
                                                       {GW_ELEMENT_INT16, GW_FORMAT_INT16},
                                                       {GW_ELEMENT_UINT32, GW_FORMAT_UINT32},
                                                       {GW_ELEMENT_INT32, GW_FORMAT_INT32},
                                                       {GW_ELEMENT_FLOAT16, GW_FORMAT_HALF},
                                                       {GW_ELEMENT_FLOAT32, GW_FORMAT_FLOAT},
                                                       {GW_ELEMENT_BOOL, GW_FORMAT_UINT8},
                                                       {GW_ELEMENT_COMPLEX64, GW_FORMAT_FLOAT}});

/// 0 if no array holds the type.
gw_format format_of(const ElementType& type) {
  const auto* found = std::ranges::find(channel_types, type.element, &Channel::element);
  return found == channel_types.end() ? gw_format{} : found->format;
}

const ElementType& type_of(gw_format format) {
  const auto* found = std::ranges::find(channel_types, format, &Channel::format);
  if (found == channel_types.end()) fail(GW_ERROR_NOT_SUPPORTED, "the array's format has no NumPy type");
  return element_type(found->element);
}

Extent extent_of(const Endpoint& memory) {
  if (memory.array) return memory.array->shape.extent();
  if (memory.resident) return {memory.resident->footprint()};
  return {memory.buffer->layout.row_bytes(), std::max<uint64_t>(memory.buffer->layout.rows, 1)};
}

NpyShape shape_of(const Endpoint& memory, const ElementType& type) {
  if (!memory.array) {
    const uint64_t count = type.count_in(extent_of(memory).width, "buffer");
    const uint64_t rows = memory.buffer ? memory.buffer->layout.rows : 0;
    return rows == 0 ? NpyShape{count} : NpyShape{rows, count};
  }
  const ArrayShape& array = memory.array->shape;
  const uint64_t per_texel = type.count_in(array.texel_size(), "the array's texel");
  NpyShape shape{array.depth, array.height, array.width, per_texel == 1 ? 0 : per_texel};
  std::erase(shape, 0);
  return shape;
}

NpyShape without_ones(NpyShape shape) {
  std::erase(shape, 1);
  return shape;
}

/// Whether the first axes of a shape, however many, count these rows.
bool has_rows(const NpyShape& shape, uint64_t rows) {
  uint64_t counted = 1;
  for (size_t axis = 0; axis < shape.size() && counted < rows; ++axis) counted *= shape[axis];
  return counted == rows;
}

/// Visits an object in C order, in parts that bound the memory in use.
template <class Visit>
void for_each_chunk(Endpoint memory, Visit&& visit) {
  const Extent whole = extent_of(memory);
  if (whole.empty()) return;
  const Pieces pieces(whole, npy_chunk_bytes);
  std::vector<std::byte> bytes(pieces.largest().bytes());
  for (uint64_t index = 0; index < pieces.count(); ++index) {
    const auto [origin, part] = pieces[index];
    memory.origin = origin;
    visit(memory, Box{part}, std::span(bytes).first(part.bytes()));
  }
}

}  // namespace

NpyFile::NpyFile(const std::string& path, const ElementType* type)
    : type_(numpy_type(type)),
      file_(path),
      reader(std::format("'{}'", path), file_.size(), std::bind_front(&InputFile::read, &file_), type_) {}

ArrayShape NpyFile::array_shape(uint32_t channels) const {
  const ElementType& type = reader.type();
  if (format_of(type) == gw_format{})
    fail(GW_ERROR_BAD_FILE, "{} holds {}, which no CUDA array can: load it into a buffer", reader.name(),
         type.name);
  if (channels != 0) check_texel(format_of(type), channels);

  NpyShape sides = reader.shape();
  if (type.kind == 'c') sides.push_back(2);
  const bool channel_axis = channels > 1 || sides.size() == 4 || type.kind == 'c';
  const uint64_t found = channel_axis && !sides.empty() ? sides.back() : 1;
  if (channel_axis && !sides.empty()) sides.pop_back();
  if (sides.empty() || sides.size() > 3 || reader.count() == 0 || (channels != 0 && found != channels) ||
      (found != 1 && found != 2 && found != 4)) {
    fail(GW_ERROR_BAD_FILE,
         "{} gives the shape {}, but a CUDA array needs 1 to 3 axes that are not empty, then {} channels",
         reader.name(), shape_text(reader.shape()), channels == 0 ? "1, 2 or 4" : std::to_string(channels));
  }
  std::ranges::reverse(sides);
  sides.resize(3);
  return {sides[0], sides[1], sides[2], format_of(type), static_cast<uint32_t>(found)};
}

void NpyFile::check_fit(const Endpoint& memory) const {
  const ElementType& type = reader.type();
  if (memory.array && format_of(type) != memory.array->shape.format) {
    fail(GW_ERROR_BAD_FILE, "{} holds elements of type {}, not the array's {}", reader.name(), type.name,
         type_of(memory.array->shape.format).name);
  }
  const NpyShape own = shape_of(memory, type);
  const Extent extent = extent_of(memory);
  const bool fits =
      memory.array ? without_ones(own) == without_ones(reader.shape())
                   : extent.bytes() == reader.count() * type.size && has_rows(reader.shape(), extent.height);
  if (fits) return;
  fail(GW_ERROR_BAD_FILE, "{} gives the shape {}, but destination has {}; the last index is x", reader.name(),
       shape_text(reader.shape()), shape_text(own));
}

void NpyFile::load(const Endpoint& memory) {
  check_fit(memory);
  for_each_chunk(memory, [&](const Endpoint& part, const Box& box, std::span<std::byte> bytes) {
    reader.read_next(bytes);
    copy(part, Endpoint::of(bytes.data(), bytes.size()), box, nullptr);
  });
}

void save_npy(const std::string& path, const Endpoint& memory, const ElementType* type,
              const std::optional<NpyShape>& shape) {
  const ElementType& saved = type ? *numpy_type(type) : type_of(memory.array->shape.format);
  if (memory.array && format_of(saved) != memory.array->shape.format) {
    fail(GW_ERROR_INVALID_ARGUMENT, "element is {}, but the array holds {}", saved.name,
         type_of(memory.array->shape.format).name);
  }
  const NpyShape own = shape_of(memory, saved);
  if (shape && element_count(*shape) != element_count(own)) {
    fail(GW_ERROR_INVALID_ARGUMENT, "shape {} has another number of elements than the object's {}",
         shape_text(*shape), shape_text(own));
  }
  const std::string header = npy_header(saved, shape.value_or(own));
  ReplacementFile file(path);
  file.write(std::as_bytes(std::span(header)));
  for_each_chunk(memory, [&](const Endpoint& part, const Box& box, std::span<std::byte> bytes) {
    copy(Endpoint::of(bytes.data(), bytes.size()), part, box, nullptr);
    file.write(bytes);
  });
  file.commit();
}

void save_npy_header(const std::string& path, const ElementType& type, const NpyShape& shape) {
  const std::string header = npy_header(*numpy_type(&type), shape);
  ReplacementFile file(path);
  file.write(std::as_bytes(std::span(header)));
  file.commit();
}

}  // namespace gw
