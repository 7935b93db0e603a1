// Finding and starting the driver and NVRTC, and calls of theirs that fail.
#include "driver/other_library.hpp"
#include "support/sabotage.hpp"

using namespace support;

namespace {

void expect_no_device(std::initializer_list<const char*> reasons, Where where = Where::current()) {
  for (int attempt = 0; attempt < 2; ++attempt) {
    int32_t count = 0;
    expect(gw_device_get_count(&count) == GW_ERROR_NO_DEVICE, where);
    for (const char* reason : reasons) expect(mentions(gw_error_get_message(), reason), where);
  }
}

/// Asking for CUDA fails; asking for nothing gives the host device and one notice.
void expect_fallback(const char* reason, Where where = Where::current()) {
  setenv("GANGWAY_DEVICE", "cuda", 1);
  expect_no_device({reason}, where);
  unsetenv("GANGWAY_DEVICE");
  static std::vector<std::string> notices;
  ok(gw_log_set_callback([](gw_log_level, const char* message, void*) { notices.emplace_back(message); },
                         nullptr));
  expect(!on_gpu() && download<int32_t>(buffer_of(Ints{4})) == Ints{4}, where);
  expect(notices.size() == 1 && mentions(notices[0], reason), where);
}

class DriverFaults : public Saboteur {
 public:
  DriverFaults(int result, bool lasting, gw_status status)
      : result_(result), lasting_(lasting), status_(status) {}

  void prepare(int64_t ordinal) override {
    control_ = &fake::install();
    control_->fault.countdown = ordinal;
    control_->fault.result = result_;
    control_->fault.lasting = lasting_;
  }
  void arm(bool on) override { control_->fault.armed = on; }
  bool struck() const override { return control_->fault.struck; }
  bool explains(gw_status status) const override {
    return status == status_ || status == GW_ERROR_COMPILATION;
  }

  int64_t residue() override {
    expect(control_->stacked_contexts() == 0 && control_->programs == 0);
    // Without a context, nothing can be given back.
    return control_->fault.struck_context_call ? 0 : control_->live_objects();
  }

 private:
  int result_;
  bool lasting_;
  gw_status status_;
  fake::Control* control_ = nullptr;
};

}  // namespace

TEST_CASE("one binary serves drivers from 12.0 to unknown ones, each with the newest NVRTC it can run") {
  for (const int version : {12000, 12020, 12040, 12090, 13000, 13090, 14000}) {
    CAPTURE(version);
    in_new_process([&] {
      fake::install().version = version;
      expect(on_gpu() && get(gw_device_get_info, current_device()).driver_version == version);
      if (version < 14000)
        expect(get(gw_device_get_compiler_version, current_device()) == version / 1000 * 1000);

      const Handle stream = make_stream();
      const Handle to = device_buffer(8);
      Handle from = buffer_of(Ints{1, 2});
      const gw_argument source = pointer(get(gw_buffer_get_pointer, from, GW_SIDE_DEVICE));
      ok(launch(kernel_of("", "move"), shape(), {arg(to), source, arg(2)}, stream));
      from.reset();
      hasten_reuse();
      const Handle other = buffer_of(Ints{9, 9});
      expect(download<int32_t>(to) == Ints{1, 2});
      if (version >= 12040)
        expect(launch(kernel_of("", "move"), shape(), {arg(to)}) == GW_ERROR_INVALID_ARGUMENT);
    });
  }
}

TEST_CASE("with no driver, the host device serves unless CUDA is asked for") {
  in_new_process([] {
    if (dlopen("libcuda.so.1", RTLD_LAZY) != nullptr) SKIP("this machine has a driver");
    expect_fallback("libcuda.so.1");
  });
}

TEST_CASE("a driver with no GPU, or the toolkit's stub, counts as none") {
  in_new_process([] {
    fake::install().init_result = 100;
    expect_fallback("no GPU");
  });
  in_new_process([] {
    fake::install().device_count = 0;
    expect_fallback("no GPU");
  });
  in_new_process([] {
    fake::install().init_result = 34;
    expect_fallback("stub");
  });
}

TEST_CASE("an old or broken driver is an error, whether or not CUDA is asked for") {
  for (const char* choice : {"cuda", ""}) {
    const auto driver = [&]() -> fake::Control& {
      fake::Control& control = fake::install();
      setenv("GANGWAY_DEVICE", choice, 1);
      return control;
    };
    in_new_process([&] {
      driver().version = 11080;
      expect_no_device({"11.8", "12.0"});
    });
    in_new_process([&] {
      driver().init_result = 803;
      expect_no_device({"cuInit", "803"});
      expect(gw_error_get_cuda_result() == 803);
    });
    in_new_process([&] {
      driver().missing_entry = "cuMemAlloc";
      expect_no_device({"cuMemAlloc"});
    });
  }
}

TEST_CASE("choosing the host device leaves the driver alone") {
  in_new_process([] {
    const fake::Control& control = fake::install();
    setenv("GANGWAY_DEVICE", "host", 1);
    expect(!on_gpu() && control.calls == 0);
  });
}

TEST_CASE("the chosen GPU is the default, and no context appears on another") {
  in_new_process([] {
    fake::Control& control = fake::install();
    control.device_count = 2;
    setenv("GANGWAY_DEVICE", "cuda:2", 1);
    expect_no_device({"cuda:2"});
    setenv("GANGWAY_DEVICE", "cuda:1", 1);
    expect(get(gw_device_get_count) == 2 && control.live_objects() == 0);
    const gw_buffer buffer = buffer_of(Ints{1}).release();
    expect(std::string(get(gw_device_get_name, get(gw_buffer_get_info, buffer).device)) == "Fake GPU 1");
    std::async(std::launch::async, [&] {
      ok(gw_handle_abandon(buffer, GW_ABANDON_FREE));
      ok(gw_memory_trim(0));
    }).get();
    expect(stats(GW_MEMORY_DEVICE).reserved_bytes == 0);
    expect(control.contexts_retained == std::array{0, 1} && control.stacked_contexts() == 0);
  });
}

TEST_CASE("copies cross between two GPUs") {
  in_new_process([] {
    fake::install().device_count = 2;
    const Bytes values = random_bytes(3 << 20);
    const Handle there = make_buffer({.device = get(gw_device_get, 1), .count = values.size()});
    const Handle pinned = pinned_buffer(values.size());
    ok(copy(object(there), object(buffer_of(values)), whole(GW_EXTENT_SOURCE), make_stream()));
    ok(copy(object(pinned), object(there), whole(GW_EXTENT_SOURCE)));
    expect(download<uint8_t>(pinned) == values);
  });
}

TEST_CASE("a warm pool and a finalizer make no driver call") {
  in_new_process([] {
    const fake::Control& control = fake::install();
    const auto use_pools = [] {
      return std::array{device_buffer(100), pinned_buffer(100), float_array(3, 3)};
    };
    use_pools();
    int before = control.calls;
    use_pools();
    expect(control.calls == before);

    const gw_stream stream = make_stream().release();
    const gw_array array = float_array(1).release();
    const std::array handles{stream, array, get(gw_surface_create, array), get(gw_event_create, 0, 0)};
    ok(fill(object(array), bytes(4), 0, stream));
    get(gw_array_get_raw, array);
    before = control.calls;
    for (const gw_handle handle : handles) ok(gw_handle_abandon(handle, GW_ABANDON_FREE));
    expect(control.calls == before);
  });
}

TEST_CASE("after the driver's exit handler, disposal succeeds and nothing calls the driver") {
  in_new_process([] {
    static std::array<gw_handle, 3> handles;
    fake::install();
    std::atexit([] {
      const gw_buffer_desc desc{.struct_size = sizeof desc, .count = 1 << 20};
      gw_buffer late = 0;
      bool as_expected = gw_buffer_create(&desc, &late) != GW_OK && gw_stream_wait(handles[0]) != GW_OK;
      for (const gw_handle handle : handles) as_expected &= dispose(handle) == GW_OK;
      std::_Exit(as_expected ? EXIT_SUCCESS : EXIT_FAILURE);
    });
    handles = {make_stream().release(), device_buffer(4).release(), float_array(1).release()};
    get(gw_buffer_get_pointer, handles[1], GW_SIDE_DEVICE);
    ok(fill(object(handles[1]), bytes(4), 0, handles[0]));
    std::exit(EXIT_FAILURE);
  });
}

TEST_CASE("any one driver call can fail", "[faults]") {
  DriverFaults saboteur(999, false, GW_ERROR_DRIVER);
  fail_each_operation(saboteur);
}

TEST_CASE("the driver can run out of memory from any call on", "[faults]") {
  DriverFaults saboteur(2, true, GW_ERROR_OUT_OF_MEMORY);
  fail_each_operation(saboteur);
}

TEST_CASE("the device can be lost at any call", "[faults]") {
  struct Loss : DriverFaults {
    Loss() : DriverFaults(700, true, GW_ERROR_DEVICE_LOST) {}
    // Before there is a context, there is no device to lose.
    bool explains(gw_status status) const override {
      return status == GW_ERROR_DRIVER || DriverFaults::explains(status);
    }
  } saboteur;
  fail_each_operation(saboteur);
}

TEST_CASE("a failure to load the built-in kernels is logged, with its cause") {
  in_new_process([] {
    fake::install();
    static std::string logged;
    ok(gw_log_set_callback([](gw_log_level, const char* message, void*) { logged += message; }, nullptr));
    expect(download<int32_t>(buffer_of(Ints{4})) == Ints{4});
    expect(mentions(logged, "built-in kernels") && mentions(logged, "209"));
  });
}
