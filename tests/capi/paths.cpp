// Paths are UTF-8 and of any length, whatever the system's code page and limits.
#include "common.hpp"
#include "support/process.hpp"

using namespace support;

TEST_CASE("a file is saved, replaced and loaded under a name that no code page holds") {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder / u8"données 体積 🧠.npy";
  const std::string name = (folder / "").string() + "données 体積 🧠.npy";
  ok(gw_buffer_save_npy(buffer_of(Ints{1}), GW_ELEMENT_INT32, name.c_str()));
  ok(gw_buffer_save_npy(buffer_of(Ints{10, 13, 26}), GW_ELEMENT_INT32, name.c_str()));
  const std::vector<std::filesystem::path> found(std::filesystem::directory_iterator(folder / ""), {});
  CHECK((found.size() == 1 && found[0] == path));
  CHECK(download<int32_t>(make(gw_buffer_load_npy, 0, GW_ELEMENT_INT32, name.c_str())) == Ints{10, 13, 26});

  gw_buffer out = 0;
  refused(gw_buffer_load_npy(0, GW_ELEMENT_INT32, (name + "無").c_str(), &out), GW_ERROR_IO, "🧠.npy無");
  refused(gw_buffer_load_npy(0, GW_ELEMENT_INT32, (folder / "").string().c_str(), &out), GW_ERROR_IO,
          "regular");
}

TEST_CASE("a path may be longer than 260 characters") {
  const TemporaryFolder folder;
  const std::string name = (folder / std::string(250, 'n')).string();
  ok(gw_buffer_save_npy(buffer_of(Ints{7}), GW_ELEMENT_INT32, name.c_str()));
  CHECK(download<int32_t>(make(gw_buffer_load_npy, 0, GW_ELEMENT_INT32, name.c_str())) == Ints{7});
}
