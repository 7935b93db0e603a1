#include "runtime/peers.hpp"

#include "runtime/context.hpp"

namespace gw {
namespace {

/// 0 from the 65th device on, which can be no one's peer.
uint64_t bit_of(const Context& peer) { return peer.ordinal() < 64 ? uint64_t{1} << peer.ordinal() : 0; }

}  // namespace

bool Peers::can_access(Context& peer) const {
  return &peer != &context_ && bit_of(peer) != 0 && context_.device.can_access(peer.device);
}

bool Peers::reaches(const Context& peer) const { return (enabled_ & bit_of(peer)) != 0; }

void Peers::enable(Context& peer) {
  const std::lock_guard lock(changing_);
  if (!can_access(peer)) {
    fail(GW_ERROR_NOT_SUPPORTED, CudaResult::peer_unsupported,
         "ordinal: device {} cannot be a peer of device {}", peer.ordinal(), context_.ordinal());
  }
  if (reaches(peer)) {
    fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::peer_already_enabled,
         "ordinal: device {} has access to device {} already", context_.ordinal(), peer.ordinal());
  }
  context_.device.set_access(peer.device, true);
  peer.peers.ever_reached_ = true;
  enabled_ |= bit_of(peer);
}

void Peers::disable(Context& peer) {
  const std::lock_guard lock(changing_);
  if (!reaches(peer)) {
    fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::peer_not_enabled,
         "ordinal: device {} has no access to device {}", context_.ordinal(), peer.ordinal());
  }
  context_.wait();
  context_.device.set_access(peer.device, false);
  enabled_ &= ~bit_of(peer);
}

}  // namespace gw
