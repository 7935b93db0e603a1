#include "sweep.hpp"

#include "support/process.hpp"

namespace support {
namespace {

std::vector<uint64_t> live_memory() {
  return {stats(GW_MEMORY_DEVICE).live_bytes, stats(GW_MEMORY_PINNED).live_bytes,
          stats(GW_MEMORY_ARRAY).live_bytes};
}

}  // namespace

std::set<std::string> Sweep::missing() const {
  std::set<std::string> names = exported_functions();
  std::erase_if(names, [&](const std::string& name) { return seen_.contains(name); });
  return names;
}

Parameter Sweep::any_kind(const char* name, gw_handle good) const {
  Parameter parameter{good};
  const gw_handle stale = make(gw_event_create, 0, 0).reset();
  for (const gw_handle bad : {gw_handle{0}, stale, gw_handle{1}, GW_ALL, gw_handle{0x00007ffd12345678}}) {
    parameter.bad.push_back({bad, name, GW_ERROR_INVALID_HANDLE});
  }
  return parameter;
}

Parameter Sweep::handle(const char* name, gw_handle good) const {
  Parameter parameter = any_kind(name, good);
  const gw_kind kind = good == 0 ? GW_KIND_DEVICE : get(gw_handle_get_kind, good);
  parameter.bad.push_back({kind == GW_KIND_EVENT ? stream_ : event_, name, GW_ERROR_INVALID_HANDLE});
  if (kind != GW_KIND_DEVICE) {
    parameter.bad.push_back({current_device(), name, GW_ERROR_INVALID_HANDLE});
    parameter.bad.push_back({make(gw_handle_duplicate, good).reset(), name, GW_ERROR_INVALID_HANDLE});
  }
  return parameter;
}

Parameter Sweep::optional(const char* name, gw_handle good) const {
  Parameter parameter = handle(name, good);
  parameter.bad.erase(parameter.bad.begin());
  return parameter;
}

Parameter Sweep::choice(const char* name, int32_t good) {
  return {static_cast<uint64_t>(good), {{9999, name}, {GW_ALL, name}}};
}

Parameter Sweep::flags(const char* name, uint32_t good) {
  return {good, {{1U << 30U, name}, {GW_ALL, name}}};
}

Parameter Sweep::count(const char* name, uint64_t good, gw_status status) {
  return {good, {{GW_ALL - 1, name, status}, {uint64_t{1} << 63U, name, status}}};
}

Parameter Sweep::address(const char* name, const void* good) {
  return {reinterpret_cast<uint64_t>(good), {{0, name}}};
}

Parameter Sweep::output(const char* name) { return {keep(Bytes(64 * KiB, 0xa5)), {{0, name}}}; }

Parameter Sweep::new_handle(const char* name) { return {keep(Bytes(8, 0xa5)), {{0, name}}, true}; }

Parameter Sweep::structure(const char* name, const void* good, size_t size,
                           const std::vector<Field>& fields) {
  Bytes content(size);
  std::memcpy(content.data(), good, size);
  Parameter parameter{keep(content), {{0, name}}};
  for (const Field& field : fields) {
    for (const BadValue& bad : field.values.bad) {
      Bytes spoiled = content;
      std::memcpy(&spoiled[field.offset], &bad.value, field.size);
      parameter.bad.push_back({keep(spoiled), bad.named, bad.status});
    }
  }
  return parameter;
}

uint64_t Sweep::keep(Bytes bytes) {
  return reinterpret_cast<uint64_t>(storage_.emplace_back(std::move(bytes)).data());
}

void Sweep::run(const char* name, const std::vector<Parameter>& parameters,
                gw_status (*call)(const uint64_t*)) {
  INFO(name);
  seen_.emplace(name);
  std::vector<uint64_t> good;
  good.reserve(parameters.size());
  for (const Parameter& parameter : parameters) good.push_back(parameter.good);

  const std::deque<Bytes> pristine = storage_;
  const std::vector<uint64_t> live = live_memory();
  for (size_t position = 0; position < good.size(); ++position) {
    for (const BadValue& bad : parameters[position].bad) {
      CAPTURE(position, &bad - parameters[position].bad.data());
      std::vector<uint64_t> values = good;
      values[position] = bad.value;
      refused(call(values.data()), bad.status, bad.named);
    }
  }
  const bool outputs_untouched = storage_ == pristine;
  CHECK(outputs_untouched);
  CHECK(live_memory() == live);

  // This shows that each refusal came from its one bad value.
  CHECK_NOTHROW(ok(call(good.data())));
  for (const Parameter& parameter : parameters) {
    if (parameter.gives_handle) CHECK(dispose(*reinterpret_cast<gw_handle*>(parameter.good)) == GW_OK);
  }
  storage_.clear();
}

}  // namespace support
