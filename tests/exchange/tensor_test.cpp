// DLPack at the C level, against a producer that counts its deleter's calls.
#include <dlpack/dlpack.h>

#include <atomic>
#include <catch2/catch_test_macros.hpp>
#include <numeric>
#include <thread>

#include "support/objects.hpp"
#include "support/process.hpp"

using namespace support;
using Floats = std::vector<float>;
using Axes = std::vector<int64_t>;

namespace {

/// A tensor over ordinary memory that holds the floats 0 to 9.
struct Producer {
  explicit Producer(Axes extents, Axes steps = {}, uint64_t byte_offset = 0)
      : shape(std::move(extents)), strides(std::move(steps)) {
    std::iota(values.begin(), values.end(), 0.0F);
    managed.dl_tensor = {.data = values.data(),
                         .device = {kDLCPU, 0},
                         .ndim = static_cast<int32_t>(shape.size()),
                         .dtype = {kDLFloat, 32, 1},
                         .shape = shape.data(),
                         .strides = strides.empty() ? nullptr : strides.data(),
                         .byte_offset = byte_offset};
  }

  operator uint64_t() const { return reinterpret_cast<uintptr_t>(&managed); }

  Floats values = Floats(10);
  Axes shape, strides;
  std::atomic<int> deletions = 0;
  DLManagedTensorVersioned managed{{1, 0}, &deletions, [](DLManagedTensorVersioned* self) {
                                     ++*static_cast<std::atomic<int>*>(self->manager_ctx);
                                   }};
};

gw_status export_floats(gw_handle object, gw_dlpack_desc desc, const Axes& shape, const Axes& strides,
                        gw_stream stream, uint64_t* tensor) {
  desc.struct_size = sizeof desc;
  desc.element = GW_ELEMENT_FLOAT32;
  desc.rank = static_cast<uint32_t>(shape.size());
  const auto call =
      get(gw_handle_get_kind, object) == GW_KIND_BUFFER ? gw_buffer_export_dlpack : gw_resident_export_dlpack;
  return call(object, &desc, shape.data(), strides.empty() ? nullptr : strides.data(), stream, tensor);
}

uint64_t exported(gw_handle object, gw_dlpack_desc desc = {.side = GW_SIDE_DEVICE}, gw_stream stream = 0) {
  return get(export_floats, object, desc, Axes{}, Axes{}, stream);
}

Handle imported(uint64_t tensor, gw_stream stream = 0) {
  return make(gw_buffer_import_dlpack, 0, tensor, stream);
}

const DLTensor& inside(uint64_t tensor) {
  return reinterpret_cast<DLManagedTensorVersioned*>(tensor)->dl_tensor;
}

Handle add_one() {
  return kernel_of(R"(extern "C" __global__ void add_one(float* x) { x[threadIdx.x] += 1; })", "add_one");
}

}  // namespace

TEST_CASE("an import honours the byte offset, also after export, and the deleter runs once") {
  Producer producer({4}, {}, 12);
  Handle buffer = imported(producer);
  CHECK(download<float>(buffer) == Floats{3, 4, 5, 6});
  CHECK(get(gw_buffer_get_info, buffer).ownership == GW_BORROW);

  Handle again = imported(exported(buffer));
  buffer.reset();
  CHECK(download<float>(again) == Floats{3, 4, 5, 6});
  CHECK(producer.deletions == 0);
  again.reset();
  CHECK(producer.deletions == 1);
}

TEST_CASE("a kernel works on an import, whose deleter waits for it") {
  const Handle kernel = add_one(), stream = make_stream();
  Producer producer({3});
  Handle buffer = imported(producer);
  ok(launch(kernel, shape({}, {3}), {arg(buffer)}, stream));
  buffer.reset();
  CHECK(producer.deletions == 1);
  CHECK(producer.values == Floats{1, 2, 3, 3, 4, 5, 6, 7, 8, 9});
}

TEST_CASE("memory whose import a finalizer gave up can be imported again") {
  const Handle kernel = add_one();
  Producer producer({3});
  ok(gw_handle_abandon(imported(producer).release(), GW_ABANDON_FREE));
  ok(launch(kernel, shape({}, {3}), {arg(imported(producer))}));
  CHECK(producer.deletions == 2);
  CHECK(producer.values[2] == 3);
}

TEST_CASE("a tensor describes itself") {
  const Producer reversed({2, 3}, {1, -3}, 28);
  const gw_dlpack_info info = get(gw_dlpack_get_info, reversed);
  CHECK(info.element == GW_ELEMENT_FLOAT32);
  CHECK(info.side == GW_SIDE_HOST);
  CHECK(info.count == 6);
  CHECK(info.offset == 6);
  CHECK(!info.contiguous);
  CHECK(download<float>(imported(reversed)) == Floats{1, 2, 3, 4, 5, 6, 7, 8});

  Producer compact({2, 3});
  compact.managed.dl_tensor.dtype = {kDLBfloat, 16, 2};
  compact.managed.flags = DLPACK_FLAG_BITMASK_IS_COPIED;
  CHECK(get(gw_dlpack_get_info, compact).element == 0);
  CHECK(get(gw_dlpack_get_info, compact).element_size == 4);
  CHECK(get(gw_dlpack_get_info, compact).copied);
  CHECK(get(gw_dlpack_get_extent, compact, 1) == 3);
  CHECK(get(gw_dlpack_get_stride, compact, 0) == 3);
  int64_t extent = 0;
  refused(gw_dlpack_get_extent(compact, 2, &extent), GW_ERROR_OUT_OF_RANGE, "axis");
}

TEST_CASE("an unversioned tensor is taken, and given back if it is refused") {
  Producer producer({4}, {}, 12);
  DLManagedTensor old{producer.managed.dl_tensor, &producer.deletions,
                      [](DLManagedTensor* self) { ++*static_cast<std::atomic<int>*>(self->manager_ctx); }};
  const auto address = reinterpret_cast<uint64_t>(&old);
  const uint64_t unwanted = get(gw_dlpack_from_unversioned, address);
  refused(gw_dlpack_check_element(unwanted, GW_ELEMENT_INT32, 4), GW_ERROR_INVALID_ARGUMENT,
          "float32, not int32");
  CHECK(get(gw_dlpack_to_unversioned, unwanted) == address);

  Handle buffer = imported(get(gw_dlpack_from_unversioned, address));
  CHECK(download<float>(buffer) == Floats{3, 4, 5, 6});
  CHECK(producer.deletions == 0);
  buffer.reset();
  CHECK(producer.deletions == 1);

  old.deleter = nullptr;
  ok(gw_dlpack_dispose(get(gw_dlpack_from_unversioned, address)));
}

TEST_CASE("an unversioned tensor is given, unless it is read-only") {
  const uint64_t live = stats(GW_MEMORY_DEVICE).live_count;
  Handle buffer = buffer_of(Floats{1, 2, 3});
  const uint64_t locked = exported(buffer, {.side = GW_SIDE_DEVICE, .read_only = 1});
  uint64_t none = 0;
  refused(gw_dlpack_to_unversioned(locked, &none), GW_ERROR_NOT_SUPPORTED, "read-only");
  ok(gw_dlpack_dispose(locked));

  auto* old = reinterpret_cast<DLManagedTensor*>(get(gw_dlpack_to_unversioned, exported(buffer)));
  CHECK(reinterpret_cast<uint64_t>(old->dl_tensor.data) ==
        get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE));
  buffer.reset();
  CHECK(old->dl_tensor.shape[0] == 3);
  CHECK(stats(GW_MEMORY_DEVICE).live_count == live + 1);
  old->deleter(old);
  CHECK(stats(GW_MEMORY_DEVICE).live_count == live);
}

TEST_CASE("bfloat16 goes through DLPack, and not into a .npy file") {
  const Handle buffer = buffer_of(std::vector<uint16_t>{0x3f80, 0x4000});
  const gw_dlpack_desc desc{sizeof desc, GW_ELEMENT_BFLOAT16, GW_SIDE_DEVICE};
  const uint64_t tensor = get(gw_buffer_export_dlpack, buffer, &desc, nullptr, nullptr, 0);
  CHECK(inside(tensor).dtype.code == kDLBfloat);
  CHECK(inside(tensor).dtype.bits == 16);
  CHECK(get(gw_dlpack_get_info, tensor).element == GW_ELEMENT_BFLOAT16);
  CHECK(download<uint16_t>(imported(tensor)) == download<uint16_t>(buffer));

  const TemporaryFolder folder;
  const std::string path = folder / "values.npy";
  gw_buffer loaded = 0;
  refused(gw_buffer_save_npy(buffer, GW_ELEMENT_BFLOAT16, path.c_str()), GW_ERROR_NOT_SUPPORTED, "uint16");
  refused(gw_buffer_load_npy(0, GW_ELEMENT_BFLOAT16, path.c_str(), &loaded), GW_ERROR_NOT_SUPPORTED,
          "uint16");
}

TEST_CASE("an empty tensor, and one with no deleter, import") {
  Producer empty({3, 0});
  empty.managed.dl_tensor.data = nullptr;
  CHECK(download<float>(imported(empty)).empty());
  CHECK(empty.deletions == 1);

  Producer scalar({}, {}, 8);
  scalar.managed.deleter = nullptr;
  CHECK(download<float>(imported(scalar)) == Floats{2});
}

TEST_CASE("a refused tensor stays the caller's") {
  const auto refuses = [](gw_status status, const char* words, void (*spoil)(Producer&, DLTensor&)) {
    Producer producer({2, 2}, {2, 1});
    spoil(producer, producer.managed.dl_tensor);
    gw_buffer buffer = 0;
    refused(gw_buffer_import_dlpack(0, producer, 0, &buffer), status, words);
    CHECK(producer.deletions == 0);
    ok(gw_dlpack_dispose(producer));
    CHECK(producer.deletions == 1);
  };
  refuses(GW_ERROR_NOT_SUPPORTED, "version 2", [](Producer& p, DLTensor&) { p.managed.version.major = 2; });
  refuses(GW_ERROR_NOT_SUPPORTED, "device type 10", [](Producer&, DLTensor& t) { t.device = {kDLROCM, 0}; });
  refuses(GW_ERROR_NOT_SUPPORTED, "4 bits", [](Producer&, DLTensor& t) { t.dtype.bits = 4; });
  refuses(GW_ERROR_INVALID_ARGUMENT, "rank", [](Producer&, DLTensor& t) { t.ndim = -1; });
  refuses(GW_ERROR_INVALID_ARGUMENT, "shape", [](Producer&, DLTensor& t) { t.shape = nullptr; });
  refuses(GW_ERROR_INVALID_ARGUMENT, "data", [](Producer&, DLTensor& t) { t.data = nullptr; });
  refuses(GW_ERROR_INVALID_ARGUMENT, "negative", [](Producer& p, DLTensor&) { p.shape[1] = -2; });
  refuses(GW_ERROR_OUT_OF_RANGE, "overflow", [](Producer& p, DLTensor&) { p.strides[0] = INT64_MAX; });
  refuses(GW_ERROR_OUT_OF_RANGE, "overflow", [](Producer& p, DLTensor&) { p.strides[0] = INT64_MIN; });
  refuses(GW_ERROR_OUT_OF_RANGE, "address", [](Producer&, DLTensor& t) { t.byte_offset = UINT64_MAX; });
}

TEST_CASE("nothing writes to a read-only import") {
  const Handle kernel = add_one();
  Producer producer({3});
  producer.managed.flags = DLPACK_FLAG_BITMASK_READ_ONLY;
  const Handle buffer = imported(producer), again = imported(exported(buffer, {.side = GW_SIDE_HOST}));
  for (const Handle* target : {&buffer, &again}) {
    uint64_t address = 0;
    refused(copy(object(*target), host(Floats(3)), bytes(12)), GW_ERROR_INVALID_ARGUMENT, "read-only");
    refused(fill(object(*target), bytes(12), 1.0F), GW_ERROR_INVALID_ARGUMENT, "read-only");
    refused(launch(kernel, shape(), {arg(*target)}), GW_ERROR_INVALID_ARGUMENT, "read-only");
    refused(gw_buffer_access(*target, 0, 1, GW_ACCESS_WRITE, &address), GW_ERROR_INVALID_ARGUMENT,
            "read-only");
  }
  CHECK(download<float>(again) == Floats{0, 1, 2});
}

TEST_CASE("an export keeps the memory until its deleter runs, on any thread") {
  const uint64_t live = stats(GW_MEMORY_DEVICE).live_bytes;
  const Handle stream = make_stream();
  Handle buffer = buffer_of(Floats{0, 1, 2, 3, 4, 5});

  gw_dlpack_desc desc = GW_INIT(gw_dlpack_desc);
  desc.element = GW_ELEMENT_FLOAT32;
  desc.side = GW_SIDE_DEVICE;
  desc.rank = 2;
  const int64_t shape[] = {2, 3};
  uint64_t address = 0;
  ok(gw_buffer_export_dlpack(buffer, &desc, shape, nullptr, stream, &address));
  auto* tensor = reinterpret_cast<DLManagedTensorVersioned*>(address);

  CHECK(tensor->version.major == 1);
  CHECK(tensor->flags == 0);
  CHECK(tensor->dl_tensor.device.device_type == (on_gpu() ? kDLCUDA : kDLCPU));
  CHECK(Axes(tensor->dl_tensor.strides, tensor->dl_tensor.strides + 2) == Axes{3, 1});
  CHECK(reinterpret_cast<uintptr_t>(tensor->dl_tensor.data) == get(gw_buffer_get_pointer, buffer, desc.side));
  buffer.reset();
  CHECK(stats(GW_MEMORY_DEVICE).live_bytes == live + 24);
  std::thread(tensor->deleter, tensor).join();
  CHECK(stats(GW_MEMORY_DEVICE).live_bytes == live);
}

TEST_CASE("device memory comes back from a tensor as device memory") {
  const Handle buffer = buffer_of(Floats{0, 1, 2, 3});
  const Handle tail = imported(exported(buffer, {.side = GW_SIDE_DEVICE, .offset = 2}));
  CHECK(get(gw_buffer_get_info, tail).memory == GW_MEMORY_DEVICE);
  upload(tail, Floats{8, 9});
  CHECK(download<float>(buffer) == Floats{0, 1, 8, 9});
}

TEST_CASE("a pitched buffer exports its rows, and pinned memory either side") {
  const Handle rows =
      make_buffer({.memory = GW_MEMORY_PINNED, .count = 3, .element_size = 4, .rows = 2, .pitch = 32});
  const auto device_type = [&](gw_dlpack_desc desc) {
    const uint64_t tensor = exported(rows, desc);
    CHECK(Axes(inside(tensor).shape, inside(tensor).shape + 2) == Axes{2, 3});
    CHECK(get(gw_dlpack_get_stride, tensor, 0) == 8);
    const DLDeviceType type = inside(tensor).device.device_type;
    ok(gw_dlpack_dispose(tensor));
    return type;
  };
  CHECK(device_type({.side = GW_SIDE_DEVICE}) == (on_gpu() ? kDLCUDA : kDLCPU));
  CHECK(device_type({.side = GW_SIDE_HOST}) == (on_gpu() ? kDLCUDAHost : kDLCPU));
  CHECK(device_type({.side = GW_SIDE_HOST, .label_as_cpu = 1}) == kDLCPU);
}

TEST_CASE("an export that does not fit its memory is refused") {
  const Handle buffer = buffer_of(Floats(6)), odd = device_buffer(6);
  const Handle rows = make_buffer({.count = 4, .rows = 2, .pitch = 6});
  uint64_t tensor = 0;
  const auto attempt = [&](gw_handle object, uint64_t offset, const Axes& shape, const Axes& strides = {}) {
    return export_floats(object, {.side = GW_SIDE_DEVICE, .offset = offset}, shape, strides, 0, &tensor);
  };
  refused(attempt(buffer, 1, {2, 3}), GW_ERROR_OUT_OF_RANGE, "6");
  refused(attempt(buffer, 1, {3}, {-1}), GW_ERROR_OUT_OF_RANGE, "-1");
  refused(attempt(buffer, 7, {}), GW_ERROR_OUT_OF_RANGE, "offset");
  refused(attempt(buffer, UINT64_MAX, {1}), GW_ERROR_OUT_OF_RANGE, "offset");
  refused(attempt(buffer, 0, {INT64_MAX, 3}, {0, 0}), GW_ERROR_OUT_OF_RANGE, "overflow");
  refused(attempt(buffer, 0, Axes(65, 1)), GW_ERROR_INVALID_ARGUMENT, "rank");
  refused(attempt(odd, 0, {}), GW_ERROR_INVALID_ARGUMENT, "float32");
  refused(attempt(rows, 0, {}), GW_ERROR_INVALID_ARGUMENT, "pitch");
  refused(export_floats(buffer, {.side = GW_SIDE_HOST}, {}, {}, 0, &tensor), GW_ERROR_INVALID_ARGUMENT,
          "side");
  CHECK(tensor == 0);
}

TEST_CASE("the consumer's stream follows the buffer's work, and the export does not wait") {
  const Handle producing = make_stream(), consuming = make_stream(), buffer = buffer_of(Floats(4));
  ok(fill(object(buffer), bytes(16), 1.0F));
  Stall stall(producing);
  ok(fill(object(buffer), bytes(16), 7.0F, producing));
  const uint64_t tensor = exported(buffer, {.side = GW_SIDE_DEVICE}, consuming);
  CHECK(!get(gw_stream_query, consuming));
  CHECK(!stall.expired());
  stall.release();
  CHECK(download<float>(imported(tensor, consuming)) == Floats(4, 7));
}

TEST_CASE("with no stream, an export waits for the buffer's work") {
  const Handle stream = make_stream(), buffer = pinned_buffer(16 << 20);
  ok(fill(object(buffer), bytes(16 << 20), 7.0F, stream));
  const uint64_t tensor = exported(buffer, {.side = GW_SIDE_HOST});
  CHECK(static_cast<float*>(inside(tensor).data)[(4 << 20) - 1] == 7);
  ok(gw_dlpack_dispose(tensor));
}

TEST_CASE("an import counts the producer's stream as its own work") {
  const Handle producing = make_stream(), consuming = make_stream();
  const uint64_t produced = exported(buffer_of(Floats(3)));
  Stall stall(producing);
  const Handle waiting = imported(produced, producing);
  const uint64_t tensor = exported(waiting, {.side = GW_SIDE_DEVICE}, consuming);
  CHECK(!get(gw_stream_query, consuming));
  stall.release();
  ok(gw_dlpack_dispose(tensor));
}

TEST_CASE("a resident array exports either side, refreshed") {
  Handle resident = make_resident({.count = 3, .element_size = 4});
  const auto status = [&] { return get(gw_resident_get_info, resident).status; };
  ok(gw_resident_set(resident, 0, 3, Floats{1, 2, 3}.data()));

  CHECK(download<float>(imported(exported(resident, {.side = GW_SIDE_DEVICE, .read_only = 1}))) ==
        Floats{1, 2, 3});
  CHECK(status() == GW_RESIDENT_NO_ACTION);

  const Handle device_side = imported(exported(resident));
  CHECK(status() == GW_RESIDENT_HOST_NEEDS_REFRESH);
  upload(device_side, Floats{4, 5, 6});

  const uint64_t host_side = exported(resident, {.side = GW_SIDE_HOST});
  CHECK(status() == GW_RESIDENT_DEVICE_NEEDS_REFRESH);
  auto* values = static_cast<float*>(inside(host_side).data);
  ok(gw_resident_refresh(resident, GW_SIDE_DEVICE, 0));
  values[0] = 9;  // Tracking has ended, so a refresh finds this write.
  ok(gw_resident_refresh(resident, GW_SIDE_DEVICE, 0));
  resident.reset();
  CHECK(download<float>(device_side) == Floats{9, 5, 6});
  CHECK(values[2] == 6);
  ok(gw_dlpack_dispose(host_side));
}

TEST_CASE("a refused export leaves a resident array alone") {
  const Handle resident = make_resident({.count = 3, .element_size = 4});
  ok(gw_resident_set_status(resident, GW_RESIDENT_DEVICE_NEEDS_REFRESH));
  uint64_t tensor = 0;
  refused(export_floats(resident, {.side = GW_SIDE_DEVICE}, {4}, {}, 0, &tensor), GW_ERROR_OUT_OF_RANGE);
  CHECK(get(gw_resident_get_info, resident).status == GW_RESIDENT_DEVICE_NEEDS_REFRESH);
}

TEST_CASE("a .npy file holds whole elements with no padding") {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder / "a.npy";
  refused(gw_buffer_save_npy(device_buffer(6), GW_ELEMENT_FLOAT32, path.c_str()), GW_ERROR_INVALID_ARGUMENT,
          "float32");
  refused(gw_buffer_save_npy(make_buffer({.count = 4, .rows = 2}), GW_ELEMENT_UINT8, path.c_str()),
          GW_ERROR_INVALID_ARGUMENT, "pitched");
  CHECK(!std::filesystem::exists(path));
}
