#include "graph/graph.hpp"

#include "memory/resident.hpp"
#include "services/trace.hpp"

namespace gw {
namespace {

/// The nodes' indices, each behind those that it follows.
std::vector<uint32_t> in_order(const std::vector<Node>& nodes) {
  std::vector<std::vector<uint32_t>> followers(nodes.size());
  std::vector<size_t> awaited(nodes.size());
  std::vector<uint32_t> order;
  for (uint32_t index = 0; index < nodes.size(); ++index) {
    awaited[index] = nodes[index].after.size();
    for (const uint32_t earlier : nodes[index].after) followers[earlier].push_back(index);
    if (awaited[index] == 0) order.push_back(index);
  }
  for (size_t done = 0; done < order.size(); ++done) {
    for (const uint32_t follower : followers[order[done]]) {
      if (--awaited[follower] == 0) order.push_back(follower);
    }
  }
  if (order.size() == nodes.size()) return order;
  refuse("graph: its dependencies form a cycle, so node {} can never run",
         std::ranges::find_if(awaited, [](size_t count) { return count > 0; }) - awaited.begin());
}

}  // namespace

std::vector<Node> Graph::nodes() {
  const std::lock_guard lock(mutex_);
  return nodes_;
}

uint64_t Graph::count() {
  const std::lock_guard lock(mutex_);
  return nodes_.size();
}

Node Graph::node(uint64_t index, const char* name) {
  const std::lock_guard lock(mutex_);
  return at(index, name);
}

uint64_t Graph::add(const Stream& stream) {
  auto step = end_capture(stream);
  const std::lock_guard lock(mutex_);
  nodes_.push_back({std::move(step)});
  uses_.reset();
  executable_.reset();
  return nodes_.size() - 1;
}

void Graph::set(uint64_t index, const Stream& stream) {
  auto step = end_capture(stream);
  const std::lock_guard lock(mutex_);
  replace(index, std::move(step));
}

void Graph::enable(uint64_t index, bool enabled) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(at(index, "node").enabled, enabled) == enabled) return;
  uses_.reset();
  executable_.reset();
}

void Graph::link(uint64_t before, uint64_t after, bool linked) {
  const std::lock_guard lock(mutex_);
  at(before, "before");
  std::vector<uint32_t>& earlier = at(after, "after").after;
  if (before == after) refuse("before and after are both node {}", before);
  const auto place = std::ranges::lower_bound(earlier, before);
  if ((place != earlier.end() && *place == before) == linked)
    refuse("node {} {} node {}", after, linked ? "already follows" : "does not follow", before);
  linked ? earlier.insert(place, static_cast<uint32_t>(before)) : earlier.erase(place);
  executable_.reset();
}

void Graph::update(Graph& source) {
  context.require_same(source.context, "source");
  const std::vector<Node> wanted = source.nodes();
  const std::lock_guard lock(mutex_);
  const auto alike = [](const Node& a, const Node& b) {
    return a.after == b.after && a.step->kind == b.step->kind;
  };
  if (const auto [own, other] = std::ranges::mismatch(nodes_, wanted, alike);
      own != nodes_.end() || other != wanted.end()) {
    fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::graph_update_failure,
         "source has {} nodes and graph {}, and they differ in kind or dependencies from node {} on",
         wanted.size(), nodes_.size(), own - nodes_.begin());
  }
  for (size_t index = 0; index < wanted.size(); ++index) replace(index, wanted[index].step);
}

void Graph::instantiate() {
  const std::lock_guard lock(mutex_);
  make_executable();
}

void Graph::launch(Stream* chosen) {
  if (chosen) context.require_same(chosen->context, "stream");
  Stream& stream = context.or_default(chosen);
  const std::lock_guard lock(mutex_);
  const Trace trace("graph", [&] { return label(); });
  const bool captured = stream.capture() == Capture::active;
  if (!captured) make_executable();

  // In the order of their addresses, as for a kernel.
  std::map<Resident*, Resident::Lock> locks;
  for (const KeptUse& use : uses()) {
    if (use.resident) locks.try_emplace(use.resident.get());
  }
  for (auto& [resident, held] : locks) held = resident->lock();

  // Launches of one executable run one after another, on any streams.
  std::vector<Use> all{{captured ? nullptr : executable_.get(), Access::write, true}};
  for (const KeptUse& use : uses()) {
    all.push_back({use.resource.get(), use.access, use.ordered, use.resident.get()});
    if (!use.resident) continue;
    Resident& resident = *use.resident;
    if (resident.prepare_device(locks.at(&resident), &stream).block == use.resource) continue;
    fail(GW_ERROR_INVALID_ARGUMENT, "graph: the device pointer of {} was set after its node was made",
         resident.named("a resident array"));
  }

  Submission submission(context, &stream, all);
  if (captured) {
    submission.add_to_capture(join().graph, GW_NODE_CHILD);
  } else {
    submission.queue([&](Raw raw) { context.device.launch_graph(executable_->raw, raw); });
  }
  for (const KeptUse& use : uses()) {
    if (!use.resident || use.access != Access::write) continue;
    use.resident->device_written(locks.at(use.resident.get()), &stream);
  }
}

Node& Graph::at(uint64_t index, const char* name) {
  if (index < nodes_.size()) return nodes_[index];
  fail(GW_ERROR_OUT_OF_RANGE, CudaResult::invalid_value, "{} is {}, but {} has {} nodes", name, index,
       named("the graph"), nodes_.size());
}

std::shared_ptr<const Step> Graph::end_capture(const Stream& stream) {
  Graph work(stream.context, stream.context.captures.end(stream));
  context.require_same(stream.context, "stream");
  if (work.nodes_.size() == 1) return work.nodes_[0].step;
  return std::make_shared<Step>(work.nodes_.empty() ? GW_NODE_EMPTY : GW_NODE_CHILD, work.join().graph,
                                work.uses());
}

std::shared_ptr<RawGraph> Graph::no_work() const {
  return RawGraph::take(context, context.device.record_graph([] {}));
}

Graph::Joined Graph::join() const {
  // Another library's capture may allocate, and the driver takes no such graph as a part.
  if (nodes_.size() == 1 && nodes_[0].enabled && nodes_[0].step->kind == GW_NODE_CHILD)
    return {nodes_[0].step->work};

  const auto disabled = std::ranges::all_of(nodes_, &Node::enabled) ? nullptr : no_work();
  std::vector<uint32_t> positions(nodes_.size());
  std::vector<GraphPart> parts;
  for (const uint32_t index : in_order(nodes_)) {
    const Node& node = nodes_[index];
    positions[index] = static_cast<uint32_t>(parts.size());
    GraphPart& part = parts.emplace_back((node.enabled ? node.step->work : disabled)->raw);
    for (const uint32_t earlier : node.after) part.after.push_back(positions[earlier]);
  }
  return {RawGraph::take(context, context.device.join_graphs(parts)), std::move(positions)};
}

const std::vector<KeptUse>& Graph::uses() {
  if (uses_) return *uses_;
  std::vector<KeptUse> merged;
  std::map<std::pair<Resource*, Resident*>, size_t> places;
  for (const Node& node : nodes_) {
    if (!node.enabled) continue;
    for (const KeptUse& use : node.step->uses) {
      const auto [place, added] = places.try_emplace({use.resource.get(), use.resident.get()}, merged.size());
      KeptUse& kept = added ? merged.emplace_back(use) : merged[place->second];
      if (use.access == Access::write) kept.access = Access::write;
      kept.ordered |= use.ordered;
    }
  }
  return uses_.emplace(std::move(merged));
}

void Graph::make_executable() {
  if (executable_) return;
  joined_ = join();
  executable_ = RawGraph::take(context, context.device.instantiate(joined_.graph->raw), RawGraph::executable);
}

void Graph::replace(uint64_t index, std::shared_ptr<const Step> step) {
  Node& node = at(index, "node");
  if (node.step == step) return;
  if (executable_ && node.enabled &&
      (joined_.positions.empty() ||
       !context.device.replace_part(executable_->raw, joined_.graph->raw, joined_.positions[index],
                                    step->work->raw))) {
    executable_.reset();
  }
  node.step = std::move(step);
  uses_.reset();
}

}  // namespace gw
