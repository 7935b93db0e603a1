#include "opengl/gl_object.hpp"

#include "memory/mipmap.hpp"

namespace gw {
namespace {

/// 0 for a target that has none, or is none.
uint32_t texture_binding(uint32_t target) {
  switch (target) {
    case gl::TEXTURE_2D: return gl::TEXTURE_BINDING_2D;
    case gl::TEXTURE_3D: return gl::TEXTURE_BINDING_3D;
    case gl::TEXTURE_RECTANGLE: return gl::TEXTURE_BINDING_RECTANGLE;
    case gl::TEXTURE_CUBE_MAP: return gl::TEXTURE_BINDING_CUBE_MAP;
    case gl::TEXTURE_2D_ARRAY: return gl::TEXTURE_BINDING_2D_ARRAY;
    default: return 0;
  }
}

/// No format, if a CUDA array has no such channel.
gw_format format_of_channel(uint32_t type, int32_t bits) {
  const auto by_width = [&](gw_format of_8, gw_format of_16, gw_format of_32) {
    return bits == 8 ? of_8 : bits == 16 ? of_16 : bits == 32 ? of_32 : gw_format{};
  };
  switch (type) {
    case gl::UNSIGNED_NORMALIZED:
    case gl::UINT32: return by_width(GW_FORMAT_UINT8, GW_FORMAT_UINT16, GW_FORMAT_UINT32);
    case gl::SIGNED_NORMALIZED:
    case gl::INT32: return by_width(GW_FORMAT_INT8, GW_FORMAT_INT16, GW_FORMAT_INT32);
    case gl::FLOAT32: return by_width({}, GW_FORMAT_HALF, GW_FORMAT_FLOAT);
    default: return {};
  }
}

uint32_t pixel_type(gw_format format) {
  switch (format) {
    case GW_FORMAT_UINT8: return gl::UINT8;
    case GW_FORMAT_UINT16: return gl::UINT16;
    case GW_FORMAT_UINT32: return gl::UINT32;
    case GW_FORMAT_INT8: return gl::INT8;
    case GW_FORMAT_INT16: return gl::INT16;
    case GW_FORMAT_INT32: return gl::INT32;
    case GW_FORMAT_HALF: return gl::FLOAT16;
    case GW_FORMAT_FLOAT: break;
  }
  return gl::FLOAT32;
}

uint32_t pixel_format(const GlStorage& storage) {
  const uint32_t channels = storage.shape.channels;
  if (storage.integers)
    return channels == 1 ? gl::RED_INTEGER : channels == 2 ? gl::RG_INTEGER : gl::RGBA_INTEGER;
  return channels == 1 ? gl::RED : channels == 2 ? gl::RG : gl::RGBA;
}

}  // namespace

/// Changes to the context's state, which its end undoes.
class GlObject::Changes {
 public:
  explicit Changes(const gl::Functions& functions) : gl_(functions) {}
  Changes(const Changes&) = delete;
  ~Changes() {
    for (const auto& step : undo_) step();
  }

  void bind_buffer(uint32_t target, uint32_t binding, uint32_t name) {
    change(gl_.BindBuffer, target, binding, name);
  }
  void bind_texture(uint32_t target, uint32_t name) {
    change(gl_.BindTexture, target, texture_binding(target), name);
  }

  /// Makes pixels travel packed and in the process's own memory, both ways.
  void pack_pixels() {
    constexpr uint32_t unpack_swap_bytes =
        0x0CF0;  // Then LSB_FIRST, ROW_LENGTH, SKIP_ROWS, SKIP_PIXELS, ALIGNMENT.
    constexpr uint32_t pack_swap_bytes = 0x0D00;
    constexpr uint32_t pack_skip_images = 0x806B;  // Then IMAGE_HEIGHT, and both again for unpacking.
    for (const uint32_t first : {unpack_swap_bytes, pack_swap_bytes}) {
      for (uint32_t step = 0; step < 6; ++step)
        change(gl_.PixelStorei, first + step, first + step, step == 5 ? 1 : 0);
    }
    for (uint32_t name = pack_skip_images; name < pack_skip_images + 4; ++name)
      change(gl_.PixelStorei, name, name, 0);
    bind_buffer(gl::PIXEL_PACK_BUFFER, gl::PIXEL_PACK_BUFFER_BINDING, 0);
    bind_buffer(gl::PIXEL_UNPACK_BUFFER, gl::PIXEL_UNPACK_BUFFER_BINDING, 0);
  }

 private:
  template <class Value>
  void change(void (*set)(uint32_t, Value), uint32_t key, uint32_t query, Value value) {
    const auto old = static_cast<Value>(gl_.integer(query));
    if (old == value) return;
    undo_.emplace_back([=] { set(key, old); });
    set(key, value);
  }

  const gl::Functions& gl_;
  std::vector<std::function<void()>> undo_;
};

void require_gl_context() {
  if (gl::find<const char*(uint32_t)>("glGetString")(gl::VERSION_STRING)) return;
  fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_graphics_context,
       "no OpenGL context is current on this thread");
}

GlObject::GlObject(const GlName& object) : object_(object) {
  require_gl_context();
  const bool renderbuffer = object.target == gl::RENDERBUFFER;
  const auto exists = object.is_buffer() ? gl_.IsBuffer : renderbuffer ? gl_.IsRenderbuffer : gl_.IsTexture;
  if (!object.is_buffer() && !renderbuffer && texture_binding(object.target) == 0)
    refuse("target {:#x} is no 2D, 3D, rectangle, cube map or 2D array texture's, nor a renderbuffer's",
           object.target);
  if (exists(object.name) == 0) {
    refuse("name {} is no {} of the current OpenGL context, or has never been bound", object.name,
           object.is_buffer() ? "buffer"
           : renderbuffer     ? "renderbuffer"
                              : "texture");
  }
}

bool GlObject::plain() const {
  return object_.target != gl::RENDERBUFFER && object_.target != gl::TEXTURE_CUBE_MAP &&
         object_.target != gl::TEXTURE_2D_ARRAY;
}

void GlObject::require_copyable() const {
  const bool embedded = std::string_view(gl_.GetString(gl::VERSION_STRING)).starts_with("OpenGL ES");
  if (plain() && !embedded) return;
  fail(GW_ERROR_NOT_SUPPORTED, CudaResult::not_supported, "{} only on a GPU that shares OpenGL's memory",
       embedded ? "OpenGL ES works" : "target: cube maps, array textures and renderbuffers work");
}

void GlObject::bind(Changes& changes) const {
  if (object_.is_buffer())
    return changes.bind_buffer(gl::COPY_WRITE_BUFFER, gl::COPY_WRITE_BUFFER, object_.name);
  changes.bind_texture(object_.target, object_.name);
  if (std::cmp_equal(gl_.integer(texture_binding(object_.target)), object_.name)) return;
  gl_.GetError();  // That of the binding, which is not the program's to find.
  refuse("target {:#x} is not that of texture {}", object_.target, object_.name);
}

GlStorage GlObject::describe_level(int32_t level) const {
  const auto get = [&](uint32_t name) {
    int32_t value = 0;
    gl_.GetTexLevelParameteriv(object_.target, level, name, &value);
    return value;
  };
  const auto extent = [&](uint32_t name) { return static_cast<uint64_t>(get(name)); };
  const auto type = static_cast<uint32_t>(get(gl::TEXTURE_RED_TYPE));
  const int32_t bits = get(gl::TEXTURE_RED_SIZE);
  ArrayShape shape{extent(gl::TEXTURE_WIDTH), extent(gl::TEXTURE_HEIGHT),
                   object_.target == gl::TEXTURE_3D ? extent(gl::TEXTURE_DEPTH) : 0,
                   get(gl::TEXTURE_COMPRESSED) != 0 ? gw_format{} : format_of_channel(type, bits)};
  for (uint32_t channel = 0; channel < 4; ++channel) {
    const int32_t size = get(gl::TEXTURE_RED_SIZE + channel);
    if (size != 0) ++shape.channels;
    if (size != 0 && size != bits) shape.format = {};
  }
  return {.shape = shape, .integers = type == gl::INT32 || type == gl::UINT32};
}

GlStorage GlObject::describe() const {
  Changes changes(gl_);
  bind(changes);
  if (object_.is_buffer()) {
    int64_t size = 0;
    gl_.GetBufferParameteri64v(gl::COPY_WRITE_BUFFER, gl::BUFFER_SIZE, &size);
    if (size == 0) refuse("name: buffer {} has no storage yet", object_.name);
    return {.bytes = static_cast<uint64_t>(size)};
  }

  GlStorage storage = describe_level(0);
  const ArrayShape& first = storage.shape;
  if (first.width == 0) refuse("name: texture {} has no storage yet", object_.name);
  if (first.format == gw_format{} || first.channels == 3) {
    refuse("name: texture {} needs 1, 2 or 4 channels of 8, 16 or 32 bits, as GL_RGBA8 and GL_R32F have",
           object_.name);
  }
  const uint32_t most = object_.target == gl::TEXTURE_RECTANGLE ? 1 : most_levels(first);
  storage.levels = 1;
  while (storage.levels < most &&
         describe_level(static_cast<int32_t>(storage.levels)) ==
             GlStorage{.shape = first.at_level(storage.levels), .integers = storage.integers}) {
    ++storage.levels;
  }
  return storage;
}

void GlObject::read(const GlStorage& storage, uint32_t level, std::span<std::byte> bytes) const {
  Changes changes(gl_);
  bind(changes);
  if (object_.is_buffer())
    return gl_.GetBufferSubData(gl::COPY_WRITE_BUFFER, 0, std::ssize(bytes), bytes.data());
  changes.pack_pixels();
  gl_.GetTexImage(object_.target, static_cast<int32_t>(level), pixel_format(storage),
                  pixel_type(storage.shape.format), bytes.data());
}

void GlObject::write(const GlStorage& storage, uint32_t level, std::span<const std::byte> bytes) const {
  Changes changes(gl_);
  bind(changes);
  if (object_.is_buffer()) {
    // Through a second buffer, since immutable storage may take nothing from the host.
    uint32_t upload = 0;
    gl_.GenBuffers(1, &upload);
    changes.bind_buffer(gl::COPY_READ_BUFFER, gl::COPY_READ_BUFFER, upload);
    gl_.BufferData(gl::COPY_READ_BUFFER, std::ssize(bytes), bytes.data(), gl::STREAM_COPY);
    gl_.CopyBufferSubData(gl::COPY_READ_BUFFER, gl::COPY_WRITE_BUFFER, 0, 0, std::ssize(bytes));
    return gl_.DeleteBuffers(1, &upload);
  }
  changes.pack_pixels();
  const ArrayShape shape = storage.shape.at_level(level);
  const auto narrow = [](uint64_t number) { return static_cast<int32_t>(number); };
  if (object_.target == gl::TEXTURE_3D) {
    gl_.TexSubImage3D(object_.target, narrow(level), 0, 0, 0, narrow(shape.width), narrow(shape.height),
                      narrow(shape.depth), pixel_format(storage), pixel_type(shape.format), bytes.data());
  } else {
    gl_.TexSubImage2D(object_.target, narrow(level), 0, 0, narrow(shape.width), narrow(shape.height),
                      pixel_format(storage), pixel_type(shape.format), bytes.data());
  }
}

}  // namespace gw
