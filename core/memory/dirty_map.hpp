#pragma once

#include <cstdint>
#include <vector>

namespace gw {

/// Which blocks of a resident array may differ between host and device. Indexers set the marks directly.
class DirtyMap {
 public:
  /// Elements, from `first` up to but not including `end`.
  struct Run {
    uint64_t first;
    uint64_t end;
  };

  DirtyMap(uint64_t count, uint64_t element_size);

  uint8_t* marks() { return marks_.data(); }
  uint32_t shift() const { return shift_; }

  void mark(Run run);
  void mark_all() { all_ = true; }
  /// From now on every block counts as marked.
  void stop_tracking() { tracking_ = false; }

  /// The marked parts of `within`, joined where a gap costs less than another copy.
  std::vector<Run> marked(Run within) const;
  /// Unmarks the blocks that lie wholly inside.
  void clear(Run run);

 private:
  const uint64_t count_;
  const uint32_t shift_;
  std::vector<uint8_t> marks_;
  bool all_ = false;  // Spares each launch a pass over the marks.
  bool tracking_ = true;
};

}  // namespace gw
