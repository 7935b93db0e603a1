// The fake driver's graphs. Their nodes run in the order in which they were added.
#pragma once

#include "code.hpp"
#include "copies.hpp"

namespace fake {

inline CUresult GraphCreate(CUgraph* graph, unsigned) { return create(graph, {}); }

inline CUresult GraphAddChildGraphNode(CUgraphNode* node, CUgraph graph, const CUgraphNode*, size_t,
                                       CUgraph child) {
  std::ranges::copy(live(child)->steps, std::back_inserter(live(graph)->steps));
  return give(node, reinterpret_cast<CUgraphNode>(graph));
}

/// Makes a node of what `work` queues on the stream that it is given.
template <class Work>
CUresult add_node(CUgraphNode* node, CUgraph graph, Work&& work) {
  CUstream recorder = nullptr;
  create(&recorder, {.context = current(), .capture = Capture{CU_STREAM_CAPTURE_MODE_RELAXED}});
  const CUresult result = work(recorder);
  if (recorder->capture) std::ranges::move(recorder->capture->steps, std::back_inserter(live(graph)->steps));
  destroy(recorder);
  *node = reinterpret_cast<CUgraphNode>(graph);
  return result;
}

inline CUresult GraphAddKernelNode(CUgraphNode* node, CUgraph graph, const CUgraphNode*, size_t,
                                   const CUDA_KERNEL_NODE_PARAMS* launch) {
  return add_node(node, graph, [&](CUstream stream) {
    return LaunchKernel(launch->func, 1, 1, 1, 1, 1, 1, 0, stream, launch->kernelParams, nullptr);
  });
}

inline CUresult GraphAddMemcpyNode(CUgraphNode* node, CUgraph graph, const CUgraphNode*, size_t,
                                   const CUDA_MEMCPY3D* box, CUcontext) {
  return add_node(node, graph, [&](CUstream stream) { return Memcpy3DAsync(box, stream); });
}

inline CUresult GraphInstantiateWithFlags(CUgraphExec* ready, CUgraph graph, unsigned long long) {
  return create(ready, {*live(graph)});
}

inline CUresult GraphLaunch(CUgraphExec ready, CUstream stream) {
  for (const auto& step : live(ready)->graph.steps) queue(stream, step);
  return CUDA_SUCCESS;
}

}  // namespace fake
