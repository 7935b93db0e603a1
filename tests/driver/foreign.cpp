// Gangway beside another user of the driver: on the fake driver, and on a GPU.
#include <sys/mman.h>

#include "driver/other_library.hpp"

using namespace support;

namespace {

CUcontext current_context() {
  CUcontext context = nullptr;
  succeeds(CU(CtxGetCurrent, 4000)(&context));
  return context;
}

gw_status wrap(CUdeviceptr address, uint64_t bytes, gw_ownership ownership, gw_buffer* buffer) {
  const gw_buffer_desc desc{.struct_size = sizeof desc, .count = bytes};
  return gw_buffer_wrap(&desc, address, ownership, buffer);
}

bool is_allocated(CUdeviceptr address) {
  unsigned type = 0;
  CUpointer_attribute attribute = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
  void* value = &type;
  succeeds(CU(PointerGetAttributes, 7000)(1, &attribute, &value, address));
  return type != 0;
}

}  // namespace

TEST_CASE("only the calls that say so change the thread's current context") {
  on_both_drivers([] {
    ok(gw_device_pop_current());
    const auto work = [] {
      const Bytes values = random_bytes(3 << 20);
      expect(download<uint8_t>(buffer_of(values)) == values);
      make(gw_surface_create, float_array(2, 2));
      ok(gw_memory_trim(0));
    };
    work();
    expect(current_context() == nullptr);

    CUcontext own = nullptr;
    succeeds(CU(CtxCreate, 3020)(&own, 0, 0));
    work();
    expect(current_context() == own);
    ok(gw_device_push_current(current_device()));
    expect(reinterpret_cast<uint64_t>(current_context()) == get(gw_device_get_raw, current_device()));
    ok(gw_device_pop_current());
    expect(current_context() == own);
  });
}

TEST_CASE("foreign memory is checked against its size, and freed only by an owner") {
  on_both_drivers([] {
    CUdeviceptr address = 0;
    succeeds(CU(MemAlloc, 3020)(&address, 8));
    gw_buffer refused_buffer = 0;
    expect(wrap(address, 12, GW_OWN, &refused_buffer) == GW_ERROR_OUT_OF_RANGE);
    expect(fill(endpoint(GW_ENDPOINT_POINTER, address + 4), bytes(8), 0) == GW_ERROR_OUT_OF_RANGE);
    ok(fill(endpoint(GW_ENDPOINT_POINTER, address), bytes(8), 3));

    expect(download<int32_t>(make(wrap, address, GW_ALL, GW_BORROW)) == Ints{3, 3});
    ok(gw_memory_trim(0));
    expect(is_allocated(address));
    make(wrap, address, 8, GW_OWN);
    ok(gw_memory_trim(0));
    expect(!is_allocated(address));
  });
}

TEST_CASE("managed memory serves as host memory at any size") {
  on_fake_driver([] {
    for (const uint64_t size : {16, 3 << 20}) {
      CUdeviceptr address = 0;
      succeeds(CU(MemAllocManaged, 6000)(&address, size, CU_MEM_ATTACH_GLOBAL));
      auto* managed = reinterpret_cast<uint8_t*>(address);
      const Bytes values = random_bytes(size);
      ok(copy(host(managed, size), object(buffer_of(values)), bytes(size)));
      expect(std::equal(values.begin(), values.end(), managed));
    }
  });
}

TEST_CASE("memory and streams of a private context are refused with the reason") {
  on_both_drivers([] {
    CUcontext own = nullptr;
    CUdeviceptr address = 0;
    CUstream stream = nullptr;
    succeeds(CU(CtxCreate, 3020)(&own, 0, 0));
    succeeds(CU(MemAlloc, 3020)(&address, 8));
    succeeds(CU(StreamCreateWithPriority, 5050)(&stream, 0, 0));
    gw_handle handle = 0;
    expect(wrap(address, 8, GW_BORROW, &handle) != GW_OK && mentions(gw_error_get_message(), "context"));
    expect(gw_stream_wrap(0, reinterpret_cast<uint64_t>(stream), GW_BORROW, &handle) != GW_OK &&
           mentions(gw_error_get_message(), "context"));
  });
}

TEST_CASE("a foreign array is described, and destroyed only by an owner") {
  on_both_drivers([] {
    CUarray raw = nullptr;
    const CUDA_ARRAY3D_DESCRIPTOR shape{2, 1, 2, CU_AD_FORMAT_SIGNED_INT16, 2, 0};
    succeeds(CU(Array3DCreate, 3020)(&raw, &shape));
    const Ints values{1, 2, 3, 4};
    upload(make(gw_array_wrap, 0, reinterpret_cast<uint64_t>(raw), GW_BORROW), values);
    ok(gw_memory_trim(0));

    Handle owner = make(gw_array_wrap, 0, reinterpret_cast<uint64_t>(raw), GW_OWN);
    const gw_array_info info = get(gw_array_get_info, owner);
    expect(info.depth == 2 && info.format == GW_FORMAT_INT16 && info.channels == 2 &&
           info.ownership == GW_OWN);
    expect(download<int32_t>(owner) == values);
    owner.reset();
    ok(gw_memory_trim(0));
    if (fake_driver == nullptr) return;
    const int without = fake_driver->live_objects();
    succeeds(CU(Array3DCreate, 3020)(&raw, &shape));
    make(gw_array_wrap, 0, reinterpret_cast<uint64_t>(raw), GW_OWN);
    ok(gw_memory_trim(0));
    expect(fake_driver->live_objects() == without);
  });
}

TEST_CASE("the driver takes Gangway's raw values, and memory is not reused under its work") {
  on_both_drivers([] {
    const Handle stream = make_stream();
    auto* raw_stream = reinterpret_cast<CUstream>(get(gw_stream_get_raw, stream));
    Handle from = buffer_of(Ints{7});
    const Handle to = device_buffer(4);
    succeeds(CU(MemcpyDtoDAsync, 3020)(get(gw_buffer_get_pointer, to, GW_SIDE_DEVICE),
                                       get(gw_buffer_get_pointer, from, GW_SIDE_DEVICE), 4, raw_stream));
    from.reset();
    hasten_reuse();
    const Handle other = buffer_of(Ints{9});
    ok(gw_stream_wait(stream));
    expect(download<int32_t>(to) == Ints{7});
  });
}

TEST_CASE("a borrowed stream may be destroyed while work on it is remembered") {
  on_both_drivers([] {
    CUstream raw = nullptr;
    succeeds(CU(StreamCreateWithPriority, 5050)(&raw, CU_STREAM_NON_BLOCKING, 0));
    const Handle buffer = buffer_of(Ints{1});
    ok(fill(object(buffer), bytes(4), 2,
            make(gw_stream_wrap, 0, reinterpret_cast<uint64_t>(raw), GW_BORROW)));
    succeeds(CU(StreamDestroy, 4000)(raw));
    expect(download<int32_t>(buffer) == Ints{2});
  });
}

TEST_CASE("an upload from another library's pinned memory reads it in the stream's order") {
  on_both_drivers([] {
    const Handle stream = make_stream();
    for (const uint64_t count : {1, 1 << 20}) {
      const Handle source = buffer_of(Ints(count, 77));
      const Handle target = buffer_of(Ints(count));
      int32_t* pinned = foreign_pinned(count);
      const gw_argument written{GW_ARGUMENT_BITS, 8, reinterpret_cast<uint64_t>(pinned)};
      ok(launch(move_kernel(), shape(), {written, arg(source), arg(count)}, stream));
      ok(copy(object(target), host(pinned, 4 * count), bytes(4 * count), stream));
      pinned[0] = 9;
      expect(download<int32_t>(target) == Ints(count, 77));
    }
  });
}

TEST_CASE("host memory that is partly registered is copied at any size") {
  on_both_drivers([] {
    const Handle stream = make_stream();
    for (const uint64_t size : {16 << 10, 60 << 10, 4 << 20}) {
      const Bytes values = random_bytes(size);
      Bytes memory = values;
      const Handle buffer = device_buffer(size);
      succeeds(CU(MemHostRegister, 6050)(memory.data(), 400, 0));
      for (const gw_stream queue : {gw_stream{0}, gw_stream{stream}}) {
        ok(copy(object(buffer), host(memory), bytes(size), queue));
        std::ranges::fill(memory, 0);
        ok(copy(host(memory), object(buffer), bytes(size), queue));
        expect(memory == values);
      }
      succeeds(CU(MemHostUnregister, 4000)(memory.data()));
    }
  });
}

TEST_CASE("pages that are mapped read-only register as a read-only buffer") {
  on_both_drivers([] {
    auto* pages = static_cast<int32_t*>(mmap(nullptr, 4096, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    *pages = 7;
    expect(mprotect(pages, 4096, PROT_READ) == 0);
    const gw_buffer_desc desc{sizeof desc, 0, GW_MEMORY_PINNED, GW_BUFFER_REGISTER, 4};
    const Handle locked = make(gw_buffer_wrap, &desc, reinterpret_cast<uint64_t>(pages), GW_BORROW);
    const Handle seen = device_buffer(4);
    ok(launch(move_kernel(), shape(), {arg(seen), read_only(locked), arg(1)}));
    expect(download<int32_t>(seen) == Ints{7});
    expect(fill(object(locked), bytes(4), 0) != GW_OK && mentions(gw_error_get_message(), "read-only"));
    expect(launch(move_kernel(), shape(), {arg(locked), arg(seen), arg(1)}) == GW_ERROR_INVALID_ARGUMENT);
  });
}

TEST_CASE("where registered memory has another address on the device, a kernel gets that one") {
  in_new_process([] {
    fake::install().remaps_registered_memory = true;
    ok(gw_device_set_current(current_device()));
    const Handle source = buffer_of(Ints{7});
    const auto write_through = [&](const gw_argument& target) {
      ok(launch(kernel_of("", "move"), shape(), {target, arg(source), arg(1)}));
      ok(gw_device_wait(current_device()));
    };
    Ints values(3);
    const auto address_of = [&](size_t index) { return reinterpret_cast<uint64_t>(&values[index]); };
    const gw_buffer_desc desc{sizeof desc, 0, GW_MEMORY_PINNED, GW_BUFFER_REGISTER, 8};
    const Handle registered = make(gw_buffer_wrap, &desc, address_of(0), GW_BORROW);
    succeeds(CU(MemHostRegister, 6050)(&values[2], 4, 0));
    write_through(arg(registered));
    write_through(pointer(address_of(1)));
    write_through(pointer(address_of(2)));
    expect(values == Ints{7, 7, 7});

    // Gangway's own has one address, so it works even inside a struct.
    const Handle own = make_buffer({.memory = GW_MEMORY_PINNED, .flags = GW_BUFFER_ZEROED, .count = 8192});
    write_through({GW_ARGUMENT_BITS, 8, get(gw_buffer_get_pointer, own, GW_SIDE_HOST)});
    expect(host_data<int32_t>(own)[0] == 7 && host_data<int32_t>(own)[1] == 0);
  });
}

TEST_CASE("a handle on the per-thread stream is one stream, from any thread") {
  on_both_drivers([] {
    const Handle stream = make(gw_stream_wrap, 0, 2, GW_BORROW);
    const Handle source = buffer_of(Ints(1 << 18, 7));
    const Handle between = buffer_of(Ints(1 << 18));
    const Handle result = make_buffer({.memory = GW_MEMORY_PINNED, .flags = GW_BUFFER_ZEROED, .count = 4});
    const auto* seen = host_data<int32_t>(result);
    const auto elsewhere = [](const std::function<void()>& work) {
      std::async(std::launch::async, work).get();
    };
    ok(launch(move_kernel(), shape(), {arg(between), arg(source), arg(1 << 18)}, stream));
    elsewhere([&] { ok(copy(object(result), at(object(between), (4 << 18) - 4), bytes(4), stream)); });
    elsewhere([&] { ok(gw_stream_wait(stream)); });
    expect(*seen == 7);
  });
}

TEST_CASE("streams, events and memory stay flat over ten times the rounds") {
  on_fake_driver([] {
    CUstream foreign = foreign_stream();
    const Handle source = buffer_of(Ints{1});
    const Handle target = make_resident({.count = 1, .element_size = 4});
    const auto objects_after = [&](int rounds) {
      for (int round = 0; round < rounds; ++round) {
        for (const Handle& stream : {borrow(foreign), make_stream(round % 2)}) {
          ok(launch(move_kernel(), shape(), {arg(target), read_only(source), arg(1)}, stream));
        }
      }
      return fake_driver->live_objects();
    };
    const int few = objects_after(200);
    expect(objects_after(2000) <= few + 8);
  });
}
