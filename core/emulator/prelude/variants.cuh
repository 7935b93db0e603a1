// Other forms of what threads.cuh has.

namespace gangway_kernel {

/// An argument, and the line of its call, by which __activemask tells the branches of a warp apart.
struct Sited {
  Sited(int value, unsigned site = __builtin_LINE()) : value(value), site(site) {}
  int value;
  unsigned site;
};

}  // namespace gangway_kernel

// Before sm_70, a warp operation took no mask.
#define GANGWAY_OLD_SHUFFLE(name)                                          \
  template <class T>                                                       \
  T name(T value, gangway_kernel::Sited lane, int width = 32) {            \
    return name##_sync(__activemask(lane.site), value, lane.value, width); \
  }
GANGWAY_OLD_SHUFFLE(__shfl)
GANGWAY_OLD_SHUFFLE(__shfl_up)
GANGWAY_OLD_SHUFFLE(__shfl_down)
GANGWAY_OLD_SHUFFLE(__shfl_xor)
inline unsigned __ballot(gangway_kernel::Sited vote) {
  return __ballot_sync(__activemask(vote.site), vote.value);
}
inline int __any(gangway_kernel::Sited vote) { return __any_sync(__activemask(vote.site), vote.value); }
inline int __all(gangway_kernel::Sited vote) { return __all_sync(__activemask(vote.site), vote.value); }

inline int __uni_sync(unsigned mask, int vote) { return __all_sync(mask, vote) | !__any_sync(mask, vote); }

#define GANGWAY_STORE(name)                                                             \
  template <class T>                                                                    \
  [[gnu::always_inline]] inline void name(T* address, gangway_kernel::Plain<T> value) { \
    *address = value;                                                                   \
  }
GANGWAY_STORE(__stwb)
GANGWAY_STORE(__stwt)
GANGWAY_STORE(__stcg)
GANGWAY_STORE(__stcs)
GANGWAY_LOAD(__ldlu)

/// Reads anew each time.
template <class T>
[[gnu::always_inline]] inline T __ldcv(const T* address) {
  __threadfence_block();
  return *address;
}
