#include "opengl/gl_memory.hpp"

#include <list>

#include "opengl/gl_object.hpp"
#include "runtime/submission.hpp"
#include "support/log.hpp"
#include "transfer/copy.hpp"

namespace gw {
namespace {

/// Queues `work` behind all work on the resource, on whichever stream.
template <class Work>
void hand_over(Resource& resource, Stream& stream, Work&& work) {
  const std::array uses{Use{&resource, Access::write, true}};
  Submission submission(resource.context, &stream, uses);
  submission.require_uncaptured("a map or an unmap");
  submission.queue(work);
}

/// A registration with the driver. One that is dropped while it stands waits for a thread with OpenGL.
class Registration : public Resource {
 public:
  explicit Registration(Context& context) : Resource(context), own_(1) {}
  ~Registration() override {
    if (!shared()) return;
    const std::lock_guard lock(orphans().mutex);
    orphans().list.splice(orphans().list.end(), own_);
  }

  std::unique_ptr<SharedGl>& shared() { return own_.front(); }

  /// Unregisters the dropped ones, but for those that need another OpenGL context.
  static void end_orphans() {
    const std::lock_guard lock(orphans().mutex);
    orphans().list.remove_if([](const auto& orphan) {
      try {
        orphan->unregister();
        return true;
      } catch (const Error& error) {
        return error.result() != CudaResult::invalid_graphics_context;
      }
    });
  }

 private:
  using List = std::list<std::unique_ptr<SharedGl>>;
  struct Orphans {
    std::mutex mutex;
    List list;
  };

  static Orphans& orphans() {
    static auto& all = *new Orphans;
    return all;
  }

  List own_;  // Its one node is made now, so that the destructor cannot fail.
};

class SharedMemory final : public GlMemory {
 public:
  explicit SharedMemory(std::shared_ptr<Registration> registration)
      : registration_(std::move(registration)) {}

  std::shared_ptr<Resource> resource() const override { return registration_; }
  Raw raw() const override { return gl().raw(); }
  void set_map_flags(uint32_t flags) override { gl().set_map_flags(flags); }

  void map(Stream& stream, uint32_t) override {
    hand_over(*registration_, stream, [&](Raw raw) { gl().map(raw); });
  }
  void unmap(Stream& stream, uint32_t) override {
    hand_over(*registration_, stream, [&](Raw raw) { gl().unmap(raw); });
  }
  void unregister() override {
    gl().unregister();
    registration_->shared().reset();
  }

  Range range() override { return gl().memory(); }

  std::shared_ptr<Mipmap> mipmap(PartOf whole) override {
    const Raw raw = gl().mipmap();
    const ArrayShape shape = describe(registration_->context.device.mipmap_level(raw, 0));
    return std::make_shared<Mipmap>(raw, shape, most_levels(shape), std::move(whole));
  }

  std::shared_ptr<Array> array(PartOf whole, uint32_t layer, uint32_t level) override {
    const Raw raw = gl().array(layer, level);
    return std::make_shared<Array>(std::move(whole), raw, describe(raw));
  }

 private:
  SharedGl& gl() const { return *registration_->shared(); }

  ArrayShape describe(Raw array) const {
    const ArrayShape shape = registration_->context.device.describe_array(array);
    check_texel(shape.format, shape.channels);
    return shape;
  }

  const std::shared_ptr<Registration> registration_;
};

class CopiedMemory final : public GlMemory {
 public:
  CopiedMemory(Context& context, const GlName& object, const GlStorage& storage, uint32_t flags)
      : object_(object), storage_(storage) {
    ArrayShape shape = storage.shape;
    if ((flags & GW_GRAPHICS_SURFACE) != 0) shape.flags |= GW_ARRAY_SURFACE;
    if ((flags & GW_GRAPHICS_GATHER) != 0) shape.flags |= GW_ARRAY_GATHER;
    if (object.is_buffer()) {
      buffer_ = Buffer::create(context, GW_MEMORY_DEVICE, {storage.bytes}, false);
    } else {
      levels_ = Mipmap::create(context, shape, storage.levels);
    }
  }

  std::shared_ptr<Resource> resource() const override {
    return buffer_ ? std::shared_ptr<Resource>(buffer_->slice.block) : levels_;
  }
  Raw raw() const override { return 0; }
  void set_map_flags(uint32_t) override {}
  void unregister() override {}

  void map(Stream& stream, uint32_t access) override {
    const GlObject object = take_turn(stream);
    if (access == GW_GRAPHICS_WRITE_DISCARD) return;
    for_each_level([&](uint32_t level, const Endpoint& device, std::span<std::byte> bytes) {
      object.read(storage_, level, bytes);
      copy(device, Endpoint::of(bytes.data(), bytes.size()), {.unit = GW_EXTENT_DESTINATION}, &stream);
    });
  }

  void unmap(Stream& stream, uint32_t access) override {
    if (access == GW_GRAPHICS_READ_ONLY) return hand_over(*resource(), stream, [](Raw) {});
    const GlObject object = take_turn(stream);
    for_each_level([&](uint32_t level, const Endpoint& device, std::span<std::byte> bytes) {
      copy(Endpoint::of(bytes.data(), bytes.size()), device, {.unit = GW_EXTENT_SOURCE}, &stream);
      object.write(storage_, level, bytes);
    });
  }

  Range range() override { return buffer_->slice.block->range(); }

  std::shared_ptr<Mipmap> mipmap(PartOf whole) override {
    return std::make_shared<Mipmap>(levels_->raw(), levels_->shape, storage_.levels, std::move(whole));
  }

  std::shared_ptr<Array> array(PartOf whole, uint32_t layer, uint32_t level) override {
    if (layer != 0) refuse("layer is {}, but the texture has no layers", layer);
    const auto own = levels_->level(level);
    return std::make_shared<Array>(std::move(whole), own->raw(), own->shape);
  }

 private:
  /// Makes the stream follow all work on the copy, and gives the object if that still fits the copy.
  GlObject take_turn(Stream& stream) const {
    const GlObject object(object_);
    if (object.describe() != storage_)
      refuse("OpenGL's object {} has other storage than when it was registered: register it again",
             object_.name);
    hand_over(*resource(), stream, [](Raw) {});
    return object;
  }

  template <class Visit>
  void for_each_level(Visit&& visit) const {
    const uint64_t most = buffer_ ? storage_.bytes : storage_.shape.extent().bytes();
    const auto bytes = std::make_unique_for_overwrite<std::byte[]>(most);
    if (buffer_) return visit(0, Endpoint::of(buffer_), std::span(bytes.get(), most));
    for (uint32_t level = 0; level < storage_.levels; ++level) {
      const auto array = levels_->level(level);
      visit(level, Endpoint{.array = array}, std::span(bytes.get(), array->footprint()));
    }
  }

  const GlName object_;
  const GlStorage storage_;
  std::shared_ptr<Buffer> buffer_;  // It has this or the next.
  std::shared_ptr<Mipmap> levels_;
};

}  // namespace

std::unique_ptr<GlMemory> GlMemory::open(Context& context, const GlName& object, uint32_t flags) {
  const GlObject checked(object);
  // First, since it names a cause where the driver gives only a code.
  const GlStorage storage = checked.plain() ? checked.describe() : GlStorage{};
  context.prepare_allocation();
  Registration::end_orphans();

  auto registration = make_resource<Registration>(context);
  registration->shared() = context.device.share_gl(object, flags);
  if (registration->shared()) return std::make_unique<SharedMemory>(std::move(registration));

  checked.require_copyable();
  static std::atomic<bool> told = false;
  if (!context.device.traits.memory_is_ram && !told.exchange(true)) {
    log(GW_LOG_NOTICE, std::format("the OpenGL context is not on device {}, so each map and unmap copies",
                                   context.ordinal()));
  }
  return std::make_unique<CopiedMemory>(context, object, storage, flags);
}

}  // namespace gw
