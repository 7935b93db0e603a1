// The kinds of work, and what they share.
#pragma once

#include <algorithm>
#include <map>
#include <random>
#include <span>

#include "contender.hpp"

namespace bench {

struct Kind {
  void (*run)(const Work&, Contender&);
  bool driver_too;
};

using Kinds = std::map<std::string, Kind>;

Kinds transfer_kinds();
Kinds call_kinds();
Kinds compute_kinds();

/// Measures nothing where there is no OpenGL.
void frame(const Work& work, Contender& who);

inline constexpr uint64_t mib = 1 << 20;

using Bytes = std::span<uint8_t>;

/// Random bytes, and as many for results. Every work shares them, since fresh pages are slow to get.
struct HostData {
  Bytes source;
  Bytes result;

  explicit HostData(uint64_t bytes) {
    static std::vector<uint64_t> random;
    static std::vector<uint64_t> results;
    static std::mt19937_64 generator(std::random_device{}());
    const uint64_t words = bytes / 8 + 1;
    random.reserve(std::max(words, 80 * mib));
    results.reserve(random.capacity());
    while (random.size() < words) random.push_back(generator());
    results.assign(words, 0);
    source = {reinterpret_cast<uint8_t*>(random.data()), bytes};
    result = {reinterpret_cast<uint8_t*>(results.data()), bytes};
  }

  bool arrived() const { return std::ranges::equal(source, result); }
};

inline Box texel_box(const Work& work, uint64_t texel_size) {
  return {work.numbers.at(0) * texel_size, work.numbers.at(1), work.numbers.at(2)};
}

template <class Operation>
void measure_calls(const Work& work, const std::string& part, Contender& who, int repeats, Operation&& call) {
  const auto batch = [&] {
    for (int i = 0; i < repeats; ++i) call();
  };
  measure(work, part, who.name, repeats, batch, [] { ok(gw_device_wait(current_device())); });
}

/// The kernel lives until the process ends.
inline gw_kernel load_kernel(const std::filesystem::path& file, const char* name) {
  gw_module module = 0;
  gw_kernel kernel = 0;
  ok(gw_module_load_file(0, file.c_str(), &module));
  ok(gw_kernel_create(module, name, &kernel));
  ok(gw_module_dispose(module));
  return kernel;
}

inline Memory make_stream() {
  const gw_stream_desc desc{.struct_size = sizeof desc, .flags = GW_STREAM_NON_BLOCKING};
  gw_stream stream = 0;
  ok(gw_stream_create(&desc, &stream));
  return {.value = stream, .owner = owner_of(gw_stream_dispose, stream)};
}

inline std::pair<gw_resident, std::shared_ptr<void>> make_resident(uint64_t bytes, uint32_t flags) {
  const gw_resident_desc desc{.struct_size = sizeof desc, .count = bytes, .flags = flags};
  gw_resident resident = 0;
  ok(gw_resident_create(&desc, &resident));
  return {resident, owner_of(gw_resident_dispose, resident)};
}

}  // namespace bench
