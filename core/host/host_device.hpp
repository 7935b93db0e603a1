#pragma once

#include <functional>
#include <map>
#include <vector>

#include "host/scheduler.hpp"

namespace gw::host {

/// A device made of host memory and threads. Its raw values are the addresses of its own objects.
class HostDevice final : public Device {
 public:
  explicit HostDevice(int32_t ordinal);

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
  void reset() override;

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

  Raw record_graph(const std::function<void()>& work) override;
  Raw join_graphs(std::span<const GraphPart> parts) override;
  void destroy_graph(Raw graph) noexcept override;
  Raw instantiate(Raw graph) override;
  bool replace_part(Raw executable, Raw joined, size_t position, Raw part) override;
  void launch_graph(Raw executable, Raw stream) override;
  void destroy_executable(Raw executable) noexcept override;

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
  static constexpr int32_t imitated_version = 12090;

  void destroy_array(Raw array) noexcept;
  void destroy_mipmap(Raw mipmap) noexcept;
  void unload_module(Raw module) noexcept;
  /// Waits for all work, as a GPU does before it frees. A lost device's kernels may run on, so there the
  /// release is put off until a reset.
  template <class Release>
  void when_idle(Release release) noexcept {
    scheduler_.drain_all();
    if (!lost()) return release();
    const std::lock_guard guard(mutex_);
    after_reset_.emplace_back(release);
  }

  Scheduler scheduler_{*this};
  std::atomic<uint64_t> allocated_ = 0;
  std::mutex mutex_;
  std::map<uint64_t, uint64_t> locked_;  // Lengths, by address.
  std::map<gw_device_option, uint64_t> options_;
  std::vector<std::function<void()>> after_reset_;
};

}  // namespace gw::host
