// Random programs over the C API, compared with a plain model, on several threads, streams and devices.
//   GANGWAY_MODEL_SEED      the first seed (1); each program takes the next
//   GANGWAY_MODEL_PROGRAMS  how many to run (60)
//   GANGWAY_MODEL_SECONDS   runs for that long instead
#include <catch2/catch_test_macros.hpp>
#include <mutex>
#include <optional>
#include <thread>

#include "driver/fakes.hpp"
#include "program.hpp"

using namespace support;

namespace {

uint64_t variable(const char* name, uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : std::stoull(text);
}

}  // namespace

TEST_CASE("random programs give the bytes of a plain model") {
  constexpr int thread_count = 4;
  constexpr int steps = 200;
  constexpr size_t most_failures = 5;
  if (variable("GANGWAY_MODEL_ON_FAKE", 0) != 0) fake::install().device_count = 2;
  std::vector<model::Device> devices;
  const int32_t device_count = get(gw_device_get_count);
  devices.reserve(device_count);
  for (int32_t ordinal = 0; ordinal < device_count; ++ordinal)
    devices.emplace_back(get(gw_device_get, ordinal));

  const uint64_t first_seed = variable("GANGWAY_MODEL_SEED", 1);
  const uint64_t programs = variable("GANGWAY_MODEL_PROGRAMS", 60);
  const std::chrono::seconds length(variable("GANGWAY_MODEL_SECONDS", 0));
  const auto end = std::chrono::steady_clock::now() + length;
  uint64_t started = 0;
  std::mutex mutex;
  std::vector<std::string> failures;
  const auto next_seed = [&]() -> std::optional<uint64_t> {
    const std::scoped_lock lock(mutex);
    const bool over = length.count() > 0 ? std::chrono::steady_clock::now() >= end : started == programs;
    if (over || failures.size() >= most_failures) return std::nullopt;
    return first_seed + started++;
  };
  std::vector<std::jthread> team(thread_count);
  for (std::jthread& thread : team) {
    thread = std::jthread([&] {
      while (const auto seed = next_seed()) {
        try {
          model::run_program(*seed, steps, devices);
        } catch (const std::exception& failure) {
          const std::scoped_lock lock(mutex);
          failures.emplace_back(failure.what());
        }
      }
    });
  }
  team.clear();

  std::printf("%d programs of %d steps, from seed %d\n", static_cast<int>(started), steps,
              static_cast<int>(first_seed));
  for (const std::string& failure : failures) std::puts(failure.c_str());
  CHECK(failures.empty());
}
