#pragma once

#include "memory/buffer.hpp"
#include "opengl/gl_memory.hpp"

namespace gw {

/// A registered OpenGL object. Its destructor calls neither OpenGL nor the device, so any thread may drop it.
class Graphics : public Object {
 public:
  static constexpr gw_kind kind = GW_KIND_GRAPHICS;

  Graphics(Context& context, const GlName& object, uint32_t flags);
  ~Graphics() override;

  Context& context;

  /// 0 unless the memory is shared.
  Raw raw();
  bool mapped();
  void set_map_flags(uint32_t flags);

  /// With no stream chosen, these two are queued on the default one.
  void map(Stream* chosen);
  void unmap(Stream* chosen);
  void unregister();

  std::shared_ptr<Buffer> buffer();
  std::shared_ptr<Array> array(uint32_t layer, uint32_t level);
  std::shared_ptr<Mipmap> mipmap();

 private:
  struct Loan;

  GlMemory& memory() const;
  bool is_mapped() const;
  void require_mapped(bool wanted) const;
  Loan& loan(bool as_buffer) const;
  void unmap_locked(Stream* chosen);
  uint32_t access() const { return map_flags_ != 0 ? map_flags_ : registered_access_; }

  const GlName object_;
  const uint32_t registered_access_;
  uint32_t map_flags_ = 0;
  std::mutex mutex_;
  std::unique_ptr<GlMemory> memory_;  // Null once unregistered.
  std::unique_ptr<Loan> loan_;        // Of the last map, even if that has ended.
};

}  // namespace gw
