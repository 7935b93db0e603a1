#include <catch2/catch_test_macros.hpp>
#include <thread>
#include <vector>

#include "services/spin_lock.hpp"

TEST_CASE("a spin lock excludes threads that spin, and threads that have gone to sleep") {
  constexpr int threads = 8;
  constexpr int rounds = 2000;
  gw::SpinLock lock;
  int count = 0;
  const auto work = [&] {
    for (int round = 0; round < rounds; ++round) {
      const std::lock_guard held(lock);
      const int seen = count;
      if (round % 500 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
      count = seen + 1;
    }
  };
  std::vector<std::jthread> team(threads);
  for (std::jthread& thread : team) thread = std::jthread(work);
  team.clear();
  CHECK(count == threads * rounds);
}
