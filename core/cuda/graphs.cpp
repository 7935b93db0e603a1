// The graphs of a GPU. Each part is a child graph, which the driver flattens when it instantiates.
#include <memory>

#include "cuda/cuda_device.hpp"
#include "support/arithmetic.hpp"

namespace gw::cuda {

struct CudaDevice::Graph {
  CudaDevice& device;
  CUgraph raw = nullptr;
  std::vector<CUgraphNode> nodes = {};

  ~Graph() {
    const std::lock_guard lock(device.graph_ties_);
    if (raw) device.call_quietly(device.driver_.GraphDestroy, raw);
  }

  static std::unique_ptr<Graph> create(CudaDevice& device) {
    auto graph = std::make_unique<Graph>(device);
    device.call(device.driver_.GraphCreate, &graph->raw, 0U);
    return graph;
  }

  /// Adds a node behind the last one.
  template <class Function, class... Args>
  void append(const Entry<Function>& add, Args... arguments) {
    CUgraphNode node = nullptr;
    const size_t count = nodes.empty() ? 0 : 1;
    device.call(add, &node, raw, count == 0 ? nullptr : &nodes.back(), count, arguments...);
    nodes.push_back(node);
  }
};

thread_local CudaDevice::Graph* CudaDevice::recording_ = nullptr;

Raw CudaDevice::record_graph(const std::function<void()>& work) {
  auto graph = Graph::create(*this);
  const OnFailure stop([] { recording_ = nullptr; });
  recording_ = graph.get();
  work();
  recording_ = nullptr;
  return address_of(graph.release());
}

void CudaDevice::record_node(const CUDA_KERNEL_NODE_PARAMS& launch, bool cooperative) {
  recording_->append(driver_.GraphAddKernelNode, &launch);
  if (!cooperative) return;
  const CUkernelNodeAttrValue value{.cooperative = 1};
  call(driver_.GraphKernelNodeSetAttribute, recording_->nodes.back(), CU_LAUNCH_ATTRIBUTE_COOPERATIVE,
       &value);
}

void CudaDevice::record_node(const CUDA_MEMCPY3D& copy) {
  recording_->append(driver_.GraphAddMemcpyNode, &copy, primary());
}

void CudaDevice::record_node(const CUDA_MEMSET_NODE_PARAMS& fill) {
  recording_->append(driver_.GraphAddMemsetNode, &fill, primary());
}

Raw CudaDevice::join_graphs(std::span<const GraphPart> parts) {
  auto joined = Graph::create(*this);
  for (const GraphPart& part : parts) {
    std::vector<CUgraphNode> after;
    after.reserve(part.after.size());
    for (const uint32_t position : part.after) after.push_back(joined->nodes[position]);
    const std::lock_guard lock(graph_ties_);
    call(driver_.GraphAddChildGraphNode, &joined->nodes.emplace_back(), joined->raw, after.data(),
         after.size(), pointer_to<Graph>(part.graph)->raw);
  }
  return address_of(joined.release());
}

void CudaDevice::destroy_graph(Raw graph) noexcept { delete pointer_to<Graph>(graph); }

Raw CudaDevice::instantiate(Raw graph) {
  CUgraphExec executable = nullptr;
  const std::lock_guard lock(graph_ties_);
  call(driver_.GraphInstantiateWithFlags, &executable, pointer_to<Graph>(graph)->raw, 0ULL);
  return address_of(executable);
}

bool CudaDevice::replace_part(Raw executable, Raw joined, size_t position, Raw part) {
  const std::lock_guard lock(graph_ties_);
  return try_call(driver_.GraphExecChildGraphNodeSetParams, as<CUgraphExec>(executable),
                  pointer_to<Graph>(joined)->nodes.at(position),
                  pointer_to<Graph>(part)->raw) == CUDA_SUCCESS;
}

void CudaDevice::launch_graph(Raw executable, Raw stream) {
  call(driver_.GraphLaunch, as<CUgraphExec>(executable), as<CUstream>(stream));
}

void CudaDevice::destroy_executable(Raw executable) noexcept {
  const std::lock_guard lock(graph_ties_);
  call_quietly(driver_.GraphExecDestroy, as<CUgraphExec>(executable));
}

void CudaDevice::begin_capture(Raw stream) {
  // The stricter modes only forbid calls, and tie the capture to this thread.
  call(driver_.StreamBeginCapture, as<CUstream>(stream), CU_STREAM_CAPTURE_MODE_RELAXED);
}

void CudaDevice::add_to_capture(Raw graph, Raw raw_stream) {
  auto* stream = as<CUstream>(raw_stream);
  CUstreamCaptureStatus status{};
  CUgraph captured = nullptr;
  const CUgraphNode* after = nullptr;
  size_t count = 0;
  call(driver_.StreamGetCaptureInfo, stream, &status, nullptr, &captured, &after, &count);
  if (status != CU_STREAM_CAPTURE_STATUS_ACTIVE)
    check(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, driver_.StreamGetCaptureInfo.name);
  CUgraphNode node = nullptr;
  const std::lock_guard lock(graph_ties_);
  call(driver_.GraphAddChildGraphNode, &node, captured, after, count, pointer_to<Graph>(graph)->raw);
  call(driver_.StreamUpdateCaptureDependencies, stream, &node, size_t{1},
       unsigned{CU_STREAM_SET_CAPTURE_DEPENDENCIES});
}

Raw CudaDevice::end_capture(Raw stream, GraphSize own) {
  auto graph = std::make_unique<Graph>(*this);
  const std::lock_guard lock(graph_ties_);  // The end of an invalid capture destroys its graph.
  call(driver_.StreamEndCapture, as<CUstream>(stream), &graph->raw);
  GraphSize size;
  call(driver_.GraphGetNodes, graph->raw, nullptr, &size.nodes);
  if (size.nodes == own.nodes) call(driver_.GraphGetEdges, graph->raw, nullptr, nullptr, &size.edges);
  return size == own ? 0 : address_of(graph.release());
}

}  // namespace gw::cuda
