// Each allocation of core and capi, failing in turn. They are linked in, so they use this operator new.
#include <atomic>
#include <catch2/catch_test_macros.hpp>
#include <new>

#include "driver/fakes.hpp"
#include "support/sabotage.hpp"

namespace {

thread_local bool armed = false;
int64_t countdown = 0;
bool lasting = false;
bool has_struck = false;
std::atomic<int64_t> live_allocations = 0;
const fake::Control* driver = nullptr;

bool is_gangways() { return driver == nullptr || !driver->inside(); }

class AllocationFaults : public support::Saboteur {
 public:
  AllocationFaults(bool on_fake_driver, bool all_later_ones)
      : on_fake_driver_(on_fake_driver), all_later_ones_(all_later_ones) {}

  void prepare(int64_t ordinal) override {
    setenv("GANGWAY_DEVICE", "host", 1);
    if (on_fake_driver_) driver = &fake::install();
    countdown = ordinal;
    lasting = all_later_ones_;
    live_allocations = 0;
  }
  void arm(bool on) override { armed = on; }
  bool struck() const override { return has_struck; }
  bool explains(gw_status status) const override { return status == GW_ERROR_OUT_OF_MEMORY; }

  int64_t residue() override {
    // The host device starts threads as its queues need them, so its share of the heap varies.
    if (driver == nullptr) return 0;
    support::expect(driver->stacked_contexts() == 0 && driver->programs == 0);
    return live_allocations + driver->live_objects();
  }

 private:
  bool on_fake_driver_;
  bool all_later_ones_;
};

}  // namespace

void* operator new(size_t bytes) {
  if (is_gangways()) {
    if (armed && (has_struck ? lasting : --countdown == 0)) {
      has_struck = true;
      throw std::bad_alloc();
    }
    ++live_allocations;
  }
  return std::malloc(bytes);
}

void operator delete(void* memory) noexcept {
  if (memory != nullptr && is_gangways()) --live_allocations;
  std::free(memory);
}

// A sanitizer's own forms do not lead to the two above, as the standard library's do.
void* operator new[](size_t bytes) { return operator new(bytes); }
void* operator new(size_t bytes, const std::nothrow_t&) noexcept {
  if (is_gangways()) ++live_allocations;
  return std::malloc(bytes);
}
void operator delete[](void* memory) noexcept { operator delete(memory); }
void operator delete(void* memory, size_t) noexcept { operator delete(memory); }
void operator delete[](void* memory, size_t) noexcept { operator delete(memory); }

TEST_CASE("on the host device, any allocation can fail, alone or with all later ones") {
  for (const bool all_later_ones : {false, true}) {
    CAPTURE(all_later_ones);
    AllocationFaults saboteur(false, all_later_ones);
    fail_each_operation(saboteur, false);
  }
}

TEST_CASE("on the CUDA device, any allocation can fail, alone or with all later ones") {
  if (std::getenv("FAKE_DRIVER") == nullptr) SKIP("built without CUDA");
  for (const bool all_later_ones : {false, true}) {
    CAPTURE(all_later_ones);
    AllocationFaults saboteur(true, all_later_ones);
    fail_each_operation(saboteur);
  }
}
