#pragma once

#include "cuda/copy_kernels.hpp"
#include "cuda/driver.hpp"
#include "device/device.hpp"
#include "support/scope.hpp"

namespace gw::cuda {

/// A GPU, through its primary context, which is retained on first use and never released or reset.
class CudaDevice final : public Device {
 public:
  CudaDevice(const Driver& driver, int32_t ordinal);

  int32_t attribute(gw_attribute attribute) override;
  uint64_t option(gw_device_option option) override;
  void set_option(gw_device_option option, uint64_t value) override;
  uint64_t free_memory() override;
  bool started() override;
  Raw context() override;
  void set_current() override;
  void push_current() override;
  void pop_current() override;
  void wait() override;

  std::unique_ptr<SharedGl> share_gl(const GlName& object, uint32_t flags) override;
  bool can_access(Device& peer) override;
  void set_access(Device& peer, bool enabled) override;
  void copy_between(Device& target, const Place& to, Device& source, const Place& from, const Extent& extent,
                    Raw stream) override;

  uint64_t allocate(uint64_t bytes) override;
  void free(Range memory) noexcept override;
  KnownMemory allocate_pinned(uint64_t bytes) override;
  void free_pinned(Range memory) noexcept override;
  void free_foreign_pinned(uint64_t address) noexcept override;
  Mapping lock(Range memory) override;
  bool unlock(uint64_t address) noexcept override;
  std::optional<KnownMemory> find_memory(uint64_t address) override;
  void check_foreign(gw_kind kind, Raw raw) override;

  Raw create_array(const ArrayShape& shape) override;
  ArrayShape describe_array(Raw array) override;
  Raw create_mipmap(const ArrayShape& shape, uint32_t levels) override;
  Raw mipmap_level(Raw mipmap, uint32_t level) override;
  Raw create_surface(Raw array) override;
  Raw create_texture(const TextureSource& source, const Sampler& sampler) override;
  void destroy(gw_kind kind, Raw raw) noexcept override;

  Raw create_stream(const StreamTraits& traits) override;
  StreamTraits describe_stream(Raw stream) override;
  Capture capture_of(Raw stream) override;
  void wait_stream(Raw stream) override;
  bool query_stream(Raw stream) override;
  void follow(Raw stream, Raw event) override;
  void wait_value(Raw stream, const Awaited& word) override;
  void call_back(Raw stream, DoneCallback callback) override;

  Raw create_event(uint32_t flags) override;
  void record(Raw event, Raw stream) override;
  void record_all(Raw event) override;
  void wait_event(Raw event) override;
  bool query_event(Raw event) override;
  float elapsed(Raw start, Raw end) override;

  void copy(const Place& to, const Place& from, const Extent& extent, Raw stream) override;
  void fill(const Place& to, const Extent& extent, std::span<const std::byte> pattern, Raw stream) override;
  bool fills_array(Raw array) override;
  void copy_runs(const Place& to, const Place& from, std::span<const Range> runs, Raw stream) override;

  Raw record_graph(const std::function<void()>& work) override;
  Raw join_graphs(std::span<const GraphPart> parts) override;
  void destroy_graph(Raw graph) noexcept override;
  Raw instantiate(Raw graph) override;
  bool replace_part(Raw executable, Raw joined, size_t position, Raw part) override;
  void launch_graph(Raw executable, Raw stream) override;
  void destroy_executable(Raw executable) noexcept override;
  void begin_capture(Raw stream) override;
  void add_to_capture(Raw graph, Raw stream) override;
  Raw end_capture(Raw stream, GraphSize own) override;

  int32_t compiler_version() override;
  std::vector<int32_t> compiler_architectures() override;
  Compilation compile(const Source& source, std::vector<std::string> options) override;
  std::string link(std::span<const LinkInput> inputs, Jit& jit) override;
  Raw load_module(std::string_view image, Jit& jit) override;
  std::optional<std::vector<std::string>> list_functions(Raw module) override;
  Raw find_function(Raw module, const std::string& name) override;
  std::optional<Range> find_variable(Raw module, const std::string& name) override;
  FunctionInfo describe_function(Raw function) override;
  void allow_dynamic_shared(Raw function, uint32_t bytes) override;
  int32_t function_attribute(Raw function, gw_kernel_attribute attribute) override;
  void set_function_attribute(Raw function, gw_kernel_attribute attribute, int32_t value) override;
  int32_t occupancy(Raw function, uint32_t threads, uint32_t shared_bytes, uint32_t flags) override;
  void launch(Raw function, const LaunchShape& shape, std::span<void*> arguments, Raw stream) override;

 private:
  class GlRegistration;

  /// Makes the context current, and lets the thread's calls run beside a graph capture. In its default mode
  /// the driver ruins any capture in the process at a wait, a query or a free.
  ThreadState enter() override;
  void leave(ThreadState before) noexcept override;

  struct Graph;
  /// Within `record_graph`, the graph to which launches, copies and fills go instead of to their stream.
  static thread_local Graph* recording_;
  void record_node(const CUDA_KERNEL_NODE_PARAMS& launch, bool cooperative);
  void record_node(const CUDA_MEMCPY3D& copy);
  void record_node(const CUDA_MEMSET_NODE_PARAMS& fill);

  CUcontext primary();
  /// Gives the address that kernels use.
  uint64_t register_pages(Range memory, unsigned flags);
  void destroy_array(Raw array) noexcept;
  /// Throws for a failure, and loses the device for a fatal one.
  void check(CUresult result, const char* call);
  /// As `check`, where CUDA_ERROR_NOT_READY is an answer.
  bool is_done(CUresult result, const char* call);
  /// Calls an entry in this context, on a device that is not lost.
  template <class Function, class... Args>
  void call(const Entry<Function>& entry, Args... arguments) {
    check(try_call(entry, arguments...), entry.name);
  }
  template <class Function, class... Args>
  CUresult try_call(const Entry<Function>& entry, Args... arguments) {
    check_alive();
    const Visit visit(*this);
    return entry(arguments...);
  }
  /// For a release, which must not fail.
  template <class Function, class... Args>
  void call_quietly(const Entry<Function>& entry, Args... arguments) noexcept {
    attempt([&] { call(entry, arguments...); });
  }

  const Driver& driver_;
  CUdevice device_ = 0;
  std::mutex retaining_;
  std::atomic<CUcontext> context_ = nullptr;
  CopyKernels copy_kernels_{driver_};
  /// Threads that meet in the driver sleep on its lock, which halves the rate of their small copies.
  std::atomic<bool> copying_ = false;
  /// The driver ties a graph to its copies and its executables with no lock: destroying a graph while another
  /// thread destroys its executable corrupts the heap. So calls that make or end such a tie take turns.
  std::mutex graph_ties_;
};

template <class Handle>
Handle as(Raw raw) {
  return reinterpret_cast<Handle>(raw);
}

}  // namespace gw::cuda
