#include "services/parallel.hpp"

#include <atomic>

#include "services/settings.hpp"
#include "support/arithmetic.hpp"

namespace gw {

Workers& copy_workers() {
  static Workers& workers = *new Workers("gangway-copy");
  return workers;
}

void for_each_share(uint64_t bytes, const std::function<void(uint64_t, uint64_t)>& work, uint64_t step) {
  const uint64_t share = round_up(2 * mib, step);
  if (bytes <= share) return work(0, bytes);
  std::atomic<uint64_t> next = 0;
  const auto threads = static_cast<unsigned>(std::min<uint64_t>(copy_threads(), divide_up(bytes, share)));
  copy_workers().run(threads, [&] {
    for (uint64_t offset = 0; (offset = next.fetch_add(share)) < bytes;) {
      work(offset, std::min(share, bytes - offset));
    }
  });
}

}  // namespace gw
