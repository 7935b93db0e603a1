// Compares results with what an H200 gave. To record anew, run on a GPU with KERNEL_RECORD=1.
#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <fstream>
#include <random>

#include "harness.hpp"

/// Each value is within `tolerance` of the recorded one, or of that times its size if it is above 1.
template <class T>
void check_recorded(const std::string& name, const std::vector<T>& values, double tolerance = 0) {
  const auto path = path_from("KERNEL_RESULTS") / (name + ".bin");
  const auto bytes = static_cast<std::streamsize>(values.size() * sizeof(T));
  INFO(name);
  REQUIRE(std::ranges::any_of(values, [](T value) { return value != 0; }));
  if (std::getenv("KERNEL_RECORD")) {
    REQUIRE(support::on_gpu());
    std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(values.data()), bytes);
  }
  std::vector<T> recorded(values.size());
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(recorded.data()), bytes) || file.peek() != EOF) {
    FAIL_CHECK("there is no recording of " << values.size() << " values");
    return;
  }

  int reported = 0;
  for (size_t i = 0; i < values.size() && reported < 8; ++i) {
    const double value = values[i], wanted = recorded[i];
    // A double cannot tell all 64-bit integers apart.
    if (values[i] == recorded[i] ||
        (tolerance > 0 && std::abs(value - wanted) <= tolerance * std::max(1.0, std::abs(wanted))))
      continue;
    FAIL_CHECK("value " << i << " is " << +values[i] << ", off by " << value - wanted << " from "
                        << +recorded[i]);
    ++reported;
  }
}

/// Integers in [-1000, 1000], or floats in [-1, 1]. The engine's sequence is standard; a distribution's is
/// not.
template <class T>
std::vector<T> numbers(size_t count, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::vector<T> values(count);
  for (T& value : values) {
    value = static_cast<T>(static_cast<int>(random() % 2001) - 1000);
    if constexpr (std::is_floating_point_v<T>) value /= 1000;
  }
  return values;
}

template <class T>
void append(std::vector<T>& all, const std::vector<T>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

/// What a kernel writes through its only parameter.
template <class T>
std::vector<T> output_of(gw_module module, const char* name, const gw_launch_desc& shape, size_t count) {
  const support::Handle output = zeros(count * sizeof(T));
  support::ok(run(module, name, shape, {support::arg(output)}));
  return support::download<T>(output);
}
