// <assert.h>. As with the standard one, each inclusion follows NDEBUG anew.
#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) \
  ((__VA_ARGS__)    \
       ? (void)0    \
       : ::gangway_kernel::fault(::gangway_abi::Fault::assertion, #__VA_ARGS__, __FILE__, __LINE__))
#endif
