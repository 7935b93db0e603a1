// Stands in for this folder in a build without CUDA's headers.
#include "cuda/open.hpp"

gw::cuda::Gpus gw::cuda::open_gpus() { return {.why_none = "this build of Gangway has no CUDA support"}; }
