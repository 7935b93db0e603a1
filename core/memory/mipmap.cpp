#include "memory/mipmap.hpp"

#include <bit>

namespace gw {
namespace {

uint64_t bytes_of_levels(const ArrayShape& shape, uint32_t levels) {
  uint64_t bytes = 0;
  for (uint32_t level = 0; level < levels; ++level) bytes += shape.at_level(level).extent().bytes();
  return bytes;
}

/// Its raw value outlasts it, so the mipmap lists that.
class Level : public Array {
 public:
  using Array::Array;

 private:
  void publish() override {}
};

}  // namespace

uint32_t most_levels(const ArrayShape& shape) {
  return static_cast<uint32_t>(
      std::bit_width(std::max({shape.width, shape.height, shape.sliced() ? 0 : shape.depth})));
}

std::shared_ptr<Mipmap> Mipmap::create(Context& context, const ArrayShape& shape, uint32_t levels) {
  check_shape(context, shape, true);
  levels = std::clamp(levels, 1U, most_levels(shape));
  const uint64_t bytes = bytes_of_levels(shape, levels);
  const auto make = [&](uint64_t) {
    return new Mipmap(context.device.create_mipmap(shape, levels), shape, levels, context);
  };
  // No array has these flags, so the pool keeps mipmaps apart from arrays and from those of other levels.
  ArrayShape shelf = shape;
  shelf.flags |= levels << 24U;
  return std::static_pointer_cast<Mipmap>(
      context.pool(GW_MEMORY_ARRAY).acquire({shelf, bytes, bytes, bytes}, Need::asked_for, make));
}

std::shared_ptr<Mipmap> Mipmap::wrap(Context& context, Raw raw, gw_ownership ownership) {
  if (raw == 0) fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_handle, "the raw mipmap is 0");
  if (auto known = raw_map::find<Mipmap>(raw)) {
    if (known->raw() == raw) return known;
    fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_handle, "raw value {:#x} is a level, not a mipmap",
         raw);
  }
  context.device.check_foreign(kind, raw);
  const ArrayShape shape = context.device.describe_array(context.device.mipmap_level(raw, 0));
  check_texel(shape.format, shape.channels);
  auto mipmap = make_resource<Mipmap>(raw, shape, most_levels(shape), context, ownership);
  mipmap->expose();
  return mipmap;
}

std::shared_ptr<Array> Mipmap::find_level(Raw array) {
  const auto mipmap = raw_map::find<Mipmap>(array);
  if (!mipmap) return nullptr;
  const auto found = std::ranges::find(mipmap->levels_, array);
  if (found != mipmap->levels_.end())
    return mipmap->level(static_cast<uint32_t>(found - mipmap->levels_.begin()));
  fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_handle, "raw value {:#x} is a mipmap, not an array",
       array);
}

void Mipmap::unlist() noexcept {
  raw_map::erase(kind, raw(), *this);
  for (const Raw level : levels_) raw_map::erase(kind, level, *this);
}

std::shared_ptr<Array> Mipmap::level(uint32_t level) {
  if (level >= level_count()) refuse("level is {}, but {} has {}", level, named("the mipmap"), level_count());
  return std::make_shared<Level>(PartOf{shared_from_this()}, levels_[level], shape.at_level(level));
}

uint64_t Mipmap::footprint() const { return bytes_of_levels(shape, level_count()); }

std::vector<Raw> Mipmap::list_levels(uint32_t most) const {
  std::vector<Raw> levels;
  for (uint32_t level = 0; level < most; ++level) {
    const Raw array = context.device.mipmap_level(raw(), level);
    if (array == 0) break;
    levels.push_back(array);
  }
  return levels;
}

void Mipmap::publish() {
  if (lent()) return;  // Its owner may destroy it, and the driver hand its values out again.
  raw_map::insert(kind, raw(), *this);
  for (const Raw level : levels_) raw_map::insert(kind, level, *this);
}

}  // namespace gw
