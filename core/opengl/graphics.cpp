#include "opengl/graphics.hpp"

#include "memory/address_map.hpp"
#include "opengl/gl_object.hpp"

namespace gw {
namespace {

constexpr uint32_t access_flags = GW_GRAPHICS_READ_ONLY | GW_GRAPHICS_WRITE_DISCARD;

uint32_t access_in(uint32_t flags) {
  if ((flags & access_flags) == access_flags) refuse("flags ask both to only read and to discard");
  return flags & access_flags;
}

}  // namespace

/// The time from one map to its unmap. All that is mapped is a part of it, and ends with it.
class MapSpan : public Resource {
 public:
  explicit MapSpan(PartOf memory) : Resource(std::move(memory)) {}

  std::atomic<bool> ended = false;

  void require_usable() const override {
    if (!ended) return;
    fail(GW_ERROR_INVALID_HANDLE, CudaResult::not_mapped,
         "this memory was OpenGL's, and has been unmapped: after each map, get its buffer or array anew");
  }
};

/// What one map has lent. It is kept until the next one, so that its raw values are known to be stale.
struct Graphics::Loan {
  std::shared_ptr<MapSpan> span;
  std::shared_ptr<Block> block = {};
  std::shared_ptr<Mipmap> mipmap = {};
  std::map<std::pair<uint32_t, uint32_t>, std::shared_ptr<Array>> arrays = {};

  /// The driver may give its raw values to other objects now.
  ~Loan() {
    if (block) address_map::erase(*block);
    if (mipmap) mipmap->unlist();
    for (const auto& [position, array] : arrays) raw_map::erase(GW_KIND_ARRAY, array->raw(), *array);
  }
};

Graphics::Graphics(Context& context, const GlName& object, uint32_t flags)
    : context(context),
      object_(object),
      registered_access_(access_in(flags)),
      memory_(GlMemory::open(context, object, flags)) {}

Graphics::~Graphics() = default;

GlMemory& Graphics::memory() const {
  if (memory_) return *memory_;
  fail(GW_ERROR_INVALID_HANDLE, CudaResult::invalid_handle, "{} has been unregistered", named("graphics"));
}

Raw Graphics::raw() {
  const std::lock_guard lock(mutex_);
  return memory_ ? memory_->raw() : 0;
}

bool Graphics::mapped() {
  const std::lock_guard lock(mutex_);
  return is_mapped();
}

bool Graphics::is_mapped() const { return loan_ && !loan_->span->ended; }

void Graphics::require_mapped(bool wanted) const {
  memory();
  if (is_mapped() == wanted) return;
  fail(GW_ERROR_INVALID_ARGUMENT, wanted ? CudaResult::not_mapped : CudaResult::already_mapped, "{} is {}",
       named("graphics"), wanted ? "not mapped" : "mapped already");
}

void Graphics::set_map_flags(uint32_t flags) {
  const std::lock_guard lock(mutex_);
  require_mapped(false);
  memory().set_map_flags(access_in(flags));
  map_flags_ = flags;
}

void Graphics::map(Stream* chosen) {
  const std::lock_guard lock(mutex_);
  require_mapped(false);
  require_gl_context();
  auto next = std::make_unique<Loan>(std::make_shared<MapSpan>(PartOf{memory().resource()}));
  memory().map(context.or_default(chosen), access());
  loan_ = std::move(next);
  context.collect();
}

void Graphics::unmap(Stream* chosen) {
  const std::lock_guard lock(mutex_);
  unmap_locked(chosen);
}

void Graphics::unmap_locked(Stream* chosen) {
  require_mapped(true);
  require_gl_context();
  memory().unmap(context.or_default(chosen), access());
  loan_->span->ended = true;
}

void Graphics::unregister() {
  const std::lock_guard lock(mutex_);
  memory();
  require_gl_context();
  if (is_mapped()) unmap_locked(nullptr);
  memory().unregister();
  loan_.reset();
  memory_.reset();
  context.collect();
}

Graphics::Loan& Graphics::loan(bool as_buffer) const {
  require_mapped(true);
  if (object_.is_buffer() == as_buffer) return *loan_;
  fail(GW_ERROR_INVALID_ARGUMENT,
       as_buffer ? CudaResult::not_mapped_as_pointer : CudaResult::not_mapped_as_array, "{} is a {}",
       named("graphics"), as_buffer ? "texture, not a buffer" : "buffer, not a texture");
}

std::shared_ptr<Buffer> Graphics::buffer() {
  const std::lock_guard lock(mutex_);
  Loan& lent = loan(true);
  if (!lent.block) lent.block = Block::part_of(lent.span, memory().range());
  return std::make_shared<Buffer>(context, GW_MEMORY_DEVICE, Slice{lent.block},
                                  Layout{lent.block->range().length}, access() == GW_GRAPHICS_READ_ONLY);
}

std::shared_ptr<Array> Graphics::array(uint32_t layer, uint32_t level) {
  const std::lock_guard lock(mutex_);
  Loan& lent = loan(false);
  const std::pair position(layer, level);
  if (!lent.arrays.contains(position))
    lent.arrays.emplace(position, memory().array({lent.span}, layer, level));
  return lent.arrays.at(position);
}

std::shared_ptr<Mipmap> Graphics::mipmap() {
  const std::lock_guard lock(mutex_);
  Loan& lent = loan(false);
  if (!lent.mipmap) lent.mipmap = memory().mipmap({lent.span});
  return lent.mipmap;
}

}  // namespace gw
