#include "exchange/roles.hpp"

#include "memory/array.hpp"
#include "memory/buffer.hpp"
#include "memory/resident.hpp"
#include "support/kinds.hpp"

namespace gw {
namespace {

gw_kind kind_for(gw_role role) {
  switch (role) {
    case GW_ROLE_FLAT_BUFFER:
    case GW_ROLE_PINNED_BUFFER:
    case GW_ROLE_PITCHED_BUFFER: return GW_KIND_BUFFER;
    case GW_ROLE_ZERO_COPY_RESIDENT: return GW_KIND_RESIDENT;
    case GW_ROLE_ARRAY_1D:
    case GW_ROLE_ARRAY_2D: return GW_KIND_ARRAY;
    default:
      if (kind_name(static_cast<gw_kind>(role))) return static_cast<gw_kind>(role);
      fail(GW_ERROR_INVALID_ARGUMENT, "role {} is no gw_role", int32_t{role});
  }
}

std::string constant_of(gw_kind kind) {
  std::string name = kind_name(kind);
  for (char& letter : name) letter = static_cast<char>(letter - 'a' + 'A');
  return "GW_KIND_" + name;
}

/// Another buffer's memory, divided differently.
class RelaidBuffer : public Buffer {
 public:
  RelaidBuffer(const std::shared_ptr<Buffer>& original, const Layout& layout)
      : Buffer(original->context, original->memory, original->slice, layout, original->read_only()),
        original_(original) {
    set_label(original->label());
    if (memory == GW_MEMORY_PINNED) set_host_waits(original->host_waits());
  }

 private:
  std::shared_ptr<Buffer> original_;  // It may hold what keeps borrowed memory alive.
};

std::shared_ptr<Buffer> buffer_in_role(std::shared_ptr<Buffer> buffer, gw_role role, uint64_t element_size) {
  const Layout& own = buffer->layout;
  Layout layout = own;
  if (role == GW_ROLE_PINNED_BUFFER && buffer->memory != GW_MEMORY_PINNED) {
    fail(GW_ERROR_INVALID_ARGUMENT, "handle: the buffer is device memory, not pinned memory");
  }
  if (role == GW_ROLE_PITCHED_BUFFER && own.rows == 0 && own.count > 0) {
    fail(GW_ERROR_INVALID_ARGUMENT, "handle: the buffer is not pitched, so it has no rows");
  }
  if ((role == GW_ROLE_FLAT_BUFFER || role == GW_ROLE_PINNED_BUFFER) && own.rows > 0) {
    if (own.rows > 1 && own.pitch != own.row_bytes()) {
      fail(GW_ERROR_INVALID_ARGUMENT, "handle: the buffer is pitched, with rows of {} bytes every {} bytes",
           own.row_bytes(), own.pitch);
    }
    layout = {own.count * own.rows, own.element_size};
  }
  if (element_size != 0) {
    if (layout.row_bytes() % element_size != 0) {
      fail(GW_ERROR_INVALID_ARGUMENT,
           "handle: {} has {} bytes, which are no whole number of elements of element_size {}",
           layout.rows > 0 ? "a row" : "the buffer", layout.row_bytes(), element_size);
    }
    layout = {layout.row_bytes() / element_size, element_size, layout.rows, layout.pitch};
  }
  if (layout.element_size == own.element_size && layout.rows == own.rows) return buffer;
  return std::make_shared<RelaidBuffer>(buffer, layout);
}

void check_resident(const Resident& resident, gw_role role, uint64_t element_size) {
  // Changes are tracked by element, so a resident array cannot be divided differently.
  if (element_size != 0 && element_size != resident.element_size) {
    fail(GW_ERROR_INVALID_ARGUMENT, "handle: the resident array's elements have {} bytes, not {}",
         resident.element_size, element_size);
  }
  if (role == GW_ROLE_ZERO_COPY_RESIDENT && (resident.flags & GW_RESIDENT_ZERO_COPY) == 0) {
    fail(GW_ERROR_INVALID_ARGUMENT, "handle: the resident array is not zero-copy");
  }
}

void check_array(const ArrayShape& shape, gw_role role) {
  const int rank = shape.depth > 1 ? 3 : shape.height > 1 ? 2 : 1;
  const int most = role == GW_ROLE_ARRAY_1D ? 1 : role == GW_ROLE_ARRAY_2D ? 2 : 3;
  if (rank > most) {
    fail(GW_ERROR_INVALID_ARGUMENT, "handle: the array is {} x {} x {}, which is not {}D", shape.width,
         shape.height, shape.depth, most);
  }
}

}  // namespace

std::shared_ptr<Object> in_role(std::shared_ptr<Object> object, gw_kind kind, gw_role role,
                                uint64_t element_size) {
  if (const gw_kind needed = kind_for(role); kind != needed) {
    fail(GW_ERROR_INVALID_ARGUMENT, "handle is a {}, not a {}", constant_of(kind), constant_of(needed));
  }
  if (kind == GW_KIND_BUFFER)
    return buffer_in_role(std::static_pointer_cast<Buffer>(object), role, element_size);
  if (kind == GW_KIND_RESIDENT) check_resident(static_cast<Resident&>(*object), role, element_size);
  if (kind == GW_KIND_ARRAY) check_array(static_cast<Array&>(*object).shape, role);
  return object;
}

}  // namespace gw
