// Programs that lean on how a GPU works, with the answers that an H200 gives.
#include <catch2/catch_test_macros.hpp>

#include "harness.hpp"
#include "support/process.hpp"

using namespace support;

TEST_CASE("A warp runs in lockstep through volatile memory") {
  const Handle module = load(cuda_file("lockstep.cu"));
  const Handle ones = buffer_of(std::vector(100000, 1)), total = zeros(4);
  ok(run(module, "reduce", shape({391}, {256}, 1024), {arg(ones), arg(total), arg(100000)}));
  CHECK(download<int>(total)[0] == 100000);

  const Handle sums = zeros(256);
  ok(run(module, "scan", shape({}, {64}), {arg(sums)}));
  std::vector<int> wanted(64);
  for (int i = 0; i < 64; ++i) wanted[i ^ 31] = i + 1 + (i % 32 > 0 ? wanted[(i - 1) ^ 31] : 0);
  CHECK(download<int>(sums) == wanted);
}

TEST_CASE("A spin ends when another thread or block sets its flag") {
  const Handle module = load(cuda_file("lockstep.cu"));
  const auto turns = [&](const char* kernel, uint32_t blocks, uint32_t threads) {
    const Handle turn = zeros(4);
    ok(run(module, kernel, shape({blocks}, {threads}), {arg(turn)}));
    return download<int>(turn)[0];
  };
  CHECK(turns("relay", 1, 96) == 96);
  CHECK(turns("relay", 24, 3) == 72);
  CHECK(turns("atomic_relay", 1, 64) == 64);
}

TEST_CASE("Lockstep holds with the checks off") {
  run_child("A warp runs in lockstep through volatile memory", {"GANGWAY_CHECKS=0"});
}

TEST_CASE("The host writes each form of variable, and kernels see it") {
  const Handle module = load(cuda_file("variables.cu"));
  std::vector<int> wanted;
  for (const char* name :
       {"linked", "declared", "announced", "braced", "initialized", "first", "second", "late", "nameless",
        "templated", "changing", "constant", "elaborated", "pointers"}) {
    INFO(name);
    const Handle variable = make(gw_module_get_variable, module, name);
    REQUIRE(packed_size(variable) == 16);
    wanted.push_back(static_cast<int>(100 + wanted.size()));
    upload(variable, std::vector{0, 0, 0, wanted.back()});
  }
  const Handle words = zeros(4 * wanted.size());
  ok(run(module, "last_words", shape(), {arg(words), arg(3)}));
  CHECK(download<int>(words) == wanted);

  const Handle sums = zeros(8);
  ok(run(module, "shared_forms", shape({}, {2}, 12), {arg(sums)}));
  CHECK(download<int>(sums) == std::vector{54321, 54321});
  CHECK(get(gw_kernel_get_info, make(gw_kernel_create, module, "shared_forms")).max_threads_per_block == 32);
}
