#include <cstdio>
#include <gangway/cuda_dynarray.hpp>

int main() {
  const gangway::CudaDynArray<int> array = std::vector{1, 2, 3};
  const std::vector<int> copy = array.copy_to_device(0);
  std::printf("%s: %d %d %d\n", gw_library_get_version(), copy[0], copy[1], copy[2]);
}
