// Another library's mipmaps: on the fake driver, and on a GPU.
#include "driver/other_library.hpp"

using namespace support;

TEST_CASE("a foreign mipmap tells its levels, and an owner destroys it") {
  on_both_drivers([] {
    const int before = fake_driver ? fake_driver->live_objects() : 0;
    const CUDA_ARRAY3D_DESCRIPTOR first{8, 2, 0, CU_AD_FORMAT_SIGNED_INT32, 1, 0};
    CUmipmappedArray raw = nullptr;
    succeeds(CU(MipmappedArrayCreate, 5000)(&raw, &first, 3));
    {
      const Handle borrowed = make(gw_mipmap_wrap, 0, reinterpret_cast<uint64_t>(raw), GW_BORROW);
      expect(get(gw_mipmap_get_level_count, borrowed) == 3 && get(gw_mipmap_get_info, borrowed).width == 8);
      upload(make(gw_mipmap_get_level, borrowed, 2), Ints{5, 6});
    }
    Handle owner = make(gw_mipmap_wrap, 0, reinterpret_cast<uint64_t>(raw), GW_OWN);
    expect(download<int32_t>(make(gw_mipmap_get_level, owner, 2)) == Ints{5, 6});
    owner.reset();
    ok(gw_memory_trim(0));
    expect(!fake_driver || fake_driver->live_objects() == before);
  });
}
