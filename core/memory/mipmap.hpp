#pragma once

#include "memory/array.hpp"

namespace gw {

class Mipmap : public RawResource<GW_KIND_MIPMAP, Allocation> {
 public:
  /// `levels` is clamped, as the driver clamps it.
  static std::shared_ptr<Mipmap> create(Context& context, const ArrayShape& shape, uint32_t levels);
  static std::shared_ptr<Mipmap> wrap(Context& context, Raw raw, gw_ownership ownership);
  /// The level that a raw array is of a mipmap of Gangway's, or null.
  static std::shared_ptr<Array> find_level(Raw array);

  /// The rest go to Resource. At most `most_levels` are looked for.
  template <class... Args>
  Mipmap(Raw raw, const ArrayShape& shape, uint32_t most_levels, Args&&... arguments)
      : RawResource(raw, std::forward<Args>(arguments)...), shape(shape), levels_(list_levels(most_levels)) {}
  ~Mipmap() override { unlist(); }

  /// Of the first level.
  const ArrayShape shape;

  uint32_t level_count() const { return static_cast<uint32_t>(levels_.size()); }
  std::shared_ptr<Array> level(uint32_t level);
  uint64_t footprint() const override;
  /// Its raw values, and its levels', no longer lead to it.
  void unlist() noexcept;

 private:
  std::vector<Raw> list_levels(uint32_t most) const;
  void publish() override;

  const std::vector<Raw> levels_;
};

/// The levels down to one texel.
uint32_t most_levels(const ArrayShape& shape);

}  // namespace gw
