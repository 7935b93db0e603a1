// Timing and reporting. run.py describes the protocol.
#pragma once

#include <gangway/gangway.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

/// One thing to measure, such as "array:512x512x512".
struct Work {
  std::string name;
  std::string kind;
  std::vector<uint64_t> numbers;
  std::filesystem::path kernels;  ///< The folder of the CUDA sources.
};

inline void ok(gw_status status) {
  if (status != GW_OK) throw std::runtime_error(gw_error_get_message());
}

inline void verify(bool correct, const Work& work, const std::string& who) {
  if (!correct) throw std::runtime_error(who + " gave a wrong result for " + work.name);
}

/// Times `run`, which does `repeats` operations. `between` follows each run, and is not timed.
template <class Run, class Between>
void measure(const Work& work, const std::string& part, const std::string& who, int repeats, Run&& run,
             Between&& between) {
  using Clock = std::chrono::steady_clock;
  const auto sample_for = [&](double seconds, size_t fewest) {
    std::vector<double> samples;
    const auto end = Clock::now() + std::chrono::duration<double>(seconds);
    while (samples.size() < fewest || (Clock::now() < end && samples.size() < 1000)) {
      const auto start = Clock::now();
      run();
      samples.push_back(std::chrono::duration<double>(Clock::now() - start).count() / repeats);
      between();
    }
    return samples;
  };
  sample_for(0.02, 1);
  const std::vector<double> samples = sample_for(0.06, 5);
  std::printf("%s\t%s\t%s", work.name.c_str(), part.c_str(), who.c_str());
  for (const double seconds : samples) std::printf("\t%.5g", seconds);
  std::puts("");
}

template <class Run>
void measure(const Work& work, const std::string& part, const std::string& who, Run&& run) {
  measure(work, part, who, 1, run, [] {});
}

}  // namespace bench
