// Timing and reporting. run.py describes the protocol.
#pragma once

#include <gangway/gangway.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <ctime>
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

using Clock = std::chrono::steady_clock;

template <class Run>
double seconds_of(Run&& run) {
  const auto start = Clock::now();
  run();
  return std::chrono::duration<double>(Clock::now() - start).count();
}

inline void report(const Work& work, const std::string& part, const std::string& who,
                   const std::vector<double>& samples) {
  std::printf("%s\t%s\t%s", work.name.c_str(), part.c_str(), who.c_str());
  for (const double seconds : samples) std::printf("\t%.5g", seconds);
  std::puts("");
}

/// Times `run`, which does `repeats` operations, and gives the median. `between` follows each run, and is
/// not timed.
template <class Run, class Between>
double measure(const Work& work, const std::string& part, const std::string& who, int repeats, Run&& run,
               Between&& between) {
  const auto sample_for = [&](double seconds, size_t fewest) {
    std::vector<double> samples;
    const auto end = Clock::now() + std::chrono::duration<double>(seconds);
    while (samples.size() < fewest || (Clock::now() < end && samples.size() < 1000)) {
      samples.push_back(seconds_of(run) / repeats);
      between();
    }
    return samples;
  };
  sample_for(0.02, 1);
  std::vector<double> samples = sample_for(0.06, 5);
  report(work, part, who, samples);
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

template <class Run>
double measure(const Work& work, const std::string& part, const std::string& who, Run&& run) {
  return measure(work, part, who, 1, run, [] {});
}

/// The same, and for a long run also the CPU time that all threads spend on it.
template <class Run>
void measure_with_cpu(const Work& work, const std::string& part, const std::string& who, Run&& run) {
  if (measure(work, part, who, run) < 2e-3) return;
  constexpr int runs = 3;
  const std::clock_t start = std::clock();
  for (int index = 0; index < runs; ++index) run();
  report(work, part + ", CPU", who, {static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / runs});
}

}  // namespace bench
