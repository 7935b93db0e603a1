#include <array>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <fstream>
#include <gangway/syten.hpp>
#include <numeric>
#include <sstream>

// After Gangway's header, which must not need them.
#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/archive/text_iarchive.hpp>
#include <boost/archive/text_oarchive.hpp>
#include <boost/archive/xml_iarchive.hpp>
#include <boost/archive/xml_oarchive.hpp>

#include "support/objects.hpp"
#include "support/process.hpp"

using namespace support;
using gangway::CudaDynArray;
using gangway::CudaPtr;
using Floats = std::vector<float>;

namespace {

template <class T>
std::vector<T> values(const CudaDynArray<T>& array) {
  return array;
}

template <class T>
int32_t ordinal_of(const CudaDynArray<T>& array) {
  return get(gw_device_get_info, get(gw_buffer_get_info, array.handle()).device).ordinal;
}

template <class Archive, class T>
std::string archived(const CudaDynArray<T>& array) {
  std::ostringstream stream;
  Archive(stream) << boost::make_nvp("array", array);
  return stream.str();
}

template <class Archive, class T>
void restore(std::istream&& stream, CudaDynArray<T>& array) {
  Archive(stream) >> boost::make_nvp("array", array);
}

template <class Out, class In>
struct Format {
  using Output = Out;
  using Input = In;
};
using Text = Format<boost::archive::text_oarchive, boost::archive::text_iarchive>;
using Binary = Format<boost::archive::binary_oarchive, boost::archive::binary_iarchive>;
using Xml = Format<boost::archive::xml_oarchive, boost::archive::xml_iarchive>;

static_assert(std::is_same_v<CudaDynArray<float>::value_type, float>);
static_assert(std::is_nothrow_move_constructible_v<CudaDynArray<float>>);
static_assert(boost::serialization::version<CudaDynArray<float>>::value == 2);
static_assert(std::is_convertible_v<CudaPtr<float>, CudaPtr<const float>>);
static_assert(!std::is_convertible_v<CudaPtr<const float>, CudaPtr<float>>);
static_assert(!std::is_constructible_v<CudaDynArray<float>, std::vector<double>>);
static_assert(gangway::element_of<int16_t> == GW_ELEMENT_INT16 && !gangway::Element<long double>);

}  // namespace

// NOLINTBEGIN(performance-unnecessary-copy-initialization): the kernel changes the original.
TEST_CASE("a kernel works on a CudaDynArray") {
  const Handle kernel =
      kernel_of(R"(extern "C" __global__ void twice(float* x) { x[threadIdx.x] *= 2; })", "twice");

  gangway::CudaDynArray<float> array = std::vector<float>{1, 2, 3};
  const gangway::CudaDynArray<float> before = array;

  const gw_launch_desc launch{sizeof launch, 1, 1, 1, 3, 1, 1};
  const gw_argument argument{GW_ARGUMENT_OBJECT, 0, array.handle()};
  gangway::check(gw_kernel_launch(kernel, &launch, &argument, 1, 0));

  const std::vector<float> result = array;  // Waits for the kernel.
  CHECK(result == Floats{2, 4, 6});
  CHECK(values(before) == Floats{1, 2, 3});
}
// NOLINTEND(performance-unnecessary-copy-initialization)

TEST_CASE("an empty CudaDynArray has no device and null iterators") {
  for (const auto& array : {CudaDynArray<float>(), CudaDynArray<float>(0), CudaDynArray<float>(Floats{})}) {
    CHECK(array.empty());
    CHECK(array.allocSize() == 0);
    CHECK(array.get_device() == -1);
    CHECK(array.begin() == nullptr);
    CHECK(!array.end());
    CHECK(values(CudaDynArray<float>(array)).empty());
    CHECK(array.copy_to_device(0).empty());
  }
}

TEST_CASE("a CudaDynArray has value semantics, and frees its memory") {
  const uint64_t live = stats(GW_MEMORY_DEVICE).live_bytes;
  {
    CudaDynArray<float> a = Floats{1, 2, 3}, b(7);
    CHECK(b.size() == 7);
    CHECK(b.allocSize() == 28);
    b = a;
    gangway::copy(Floats{9}, a.begin());
    CHECK(values(b) == Floats{1, 2, 3});

    const CudaPtr<float> memory = a.begin();
    CudaDynArray<float> c(std::move(a));
    CHECK(a.empty());  // NOLINT(bugprone-use-after-move)
    b = std::move(c);
    CHECK(b.begin() == memory);

    CudaDynArray<float>& same = b;
    b = same;
    b = std::move(same);
    CHECK(values(b) == Floats{9, 2, 3});
    CHECK(stats(GW_MEMORY_DEVICE).live_bytes == live + 12);
  }
  CHECK(stats(GW_MEMORY_DEVICE).live_bytes == live);
}

TEST_CASE("a CudaDynArray converts from and to any contiguous range") {
  struct Particle {
    float x, y, z;
    bool operator==(const Particle&) const = default;
  };
  const Particle particles[] = {{1, 2, 3}, {4, 5, 6}};
  const CudaDynArray array(particles);
  std::array<Particle, 3> host{};
  array.copy_to_host(host);
  CHECK(host == std::array<Particle, 3>{{{1, 2, 3}, {4, 5, 6}, {}}});
  CHECK(values(CudaDynArray(std::span(host).subspan(1, 1), 0)) == std::vector<Particle>{{4, 5, 6}});
  CHECK_THROWS_AS(array.copy_to_host(std::span(host).first(1)), std::out_of_range);
}

TEST_CASE("a CudaPtr moves in elements, and copies through it are checked") {
  CudaDynArray<float> array = Floats{0, 1, 2, 3, 4, 5};
  CudaPtr<const float> p = array.begin();
  CHECK(p.get_device() == (on_gpu() ? ordinal_of(array) : -1));
  CHECK(array.cend() - array.cbegin() == 6);
  CHECK(p++ == array.cbegin());
  CHECK((++p).get() == array.begin().get() + 2);
  CHECK(p-- == 2 + array.cbegin());
  CHECK(--p < array.end() - 5);

  gangway::copy(array.cbegin(), array.cbegin() + 2, array.end() - 2);
  Floats tail(3);
  gangway::copy(array.end() - 3, array.end(), tail);
  CHECK(tail == Floats{3, 0, 1});

  CHECK(std::distance(array.begin(), array.end()) == 6);
  CHECK(std::prev(std::next(array.cbegin(), 3)) == array.cbegin() + 2);
  CHECK(gangway::copy(array.cbegin() + 1, array.cbegin() + 3, tail.begin()) == tail.begin() + 2);
  CHECK(tail == Floats{1, 2, 1});
  CHECK(gangway::copy(tail.cbegin(), tail.cend() - 1, array.begin() + 1) == array.begin() + 3);
  float too_short[1];
  CHECK_THROWS(gangway::copy(array.begin(), array.end(), too_short));

  CHECK_THROWS(gangway::copy(tail, array.end() - 2));
  CHECK_THROWS_AS(gangway::copy(array.end(), array.begin(), tail), std::invalid_argument);
  CHECK(values(array) == Floats{0, 1, 2, 3, 0, 1});
}

TEST_CASE("a CudaDynArray refuses a device that does not exist, and a size that overflows") {
  CHECK_THROWS_AS(CudaDynArray<float>(1, 1000), gangway::Error);
  CHECK_THROWS_AS(CudaDynArray<float>().copy_to_device(-2), gangway::Error);
  CHECK_THROWS(CudaDynArray<double>(uint64_t{1} << 62));
}

TEST_CASE("a CudaDynArray is copied between devices") {
  run_child("on two devices", {"GANGWAY_DEVICE=host", "GANGWAY_HOST_DEVICES=2"});
}

TEST_CASE("on two devices", "[.child]") {
  const CudaDynArray<float> first = Floats{1, 2, 3}, second = first.copy_to_device(1);
  CHECK(ordinal_of(first) == 0);
  CHECK(ordinal_of(second) == 1);
  CHECK(first.get_device() == 0);
  CHECK(second.begin().get_device() == 1);
  CHECK(ordinal_of(CudaDynArray<float>(second)) == 1);
  CHECK(values(second) == Floats{1, 2, 3});

  CudaDynArray<float> loaded(1, 1);
  restore<Text::Input>(std::istringstream(archived<Text::Output>(first)), loaded);
  CHECK(ordinal_of(loaded) == 1);

  ok(gw_device_set_current(get(gw_device_get, 1)));
  CHECK(ordinal_of(CudaDynArray<float>(1)) == 1);
}

TEST_CASE("a CudaDynArray shares the memory of a handle") {
  Handle buffer = buffer_of(Floats{1, 2, 3});
  CHECK_THROWS_AS(CudaDynArray<double>::from_handle(buffer), std::invalid_argument);
  const auto array = CudaDynArray<float>::from_handle(buffer);
  upload(buffer, Floats{4, 5, 6});
  CHECK_THROWS_AS(CudaDynArray<float>::from_handle(buffer.reset()), gangway::Error);
  CHECK(values(array) == Floats{4, 5, 6});
}

TEST_CASE("code under SyTen's names works") {
  const syten::DynArray<double> host{1, 2};
  const syten::Cuda::CudaDynArray<double> array = host;
  const syten::Cuda::CudaPtr<const double> first = array.begin();
  const syten::MemoryUsage::MemorySize bytes = array.allocSize();
  CHECK(first.get_device() == array.get_device());
  CHECK(bytes == syten::Size{16});
  CHECK(syten::DynArray<double>(array) == host);
}

TEST_CASE("a CudaDynArray goes through a .npy file") {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder / "größe 配列.npy";
  const CudaDynArray<std::complex<float>> array = std::vector<std::complex<float>>{{1, 2}, {3, 4}};
  array.save_npy(path);
  const auto loaded = gangway::CudaDynArray<std::complex<float>>::load_npy(path);
  CHECK(values(loaded) == values(array));
  CHECK_THROWS_AS(CudaDynArray<double>::load_npy(path), gangway::Error);
  CHECK_THROWS_AS(array.save_npy(path.string() + '\0' + "x"), std::invalid_argument);

  CudaDynArray<int>().save_npy(path);
  CHECK(CudaDynArray<int>::load_npy(path).empty());
}

TEST_CASE("a .npy file keeps a CudaDynArray's shape, and gives its slices") {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder / "volume.npy";
  const CudaDynArray<float> array = Floats{0, 1, 2, 3, 4, 5};
  array.save_npy(path, {3, 1, 2});
  CHECK(gangway::npy_info(path).shape == std::vector<int64_t>{3, 1, 2});
  CHECK(gangway::npy_info(path).element == gangway::element_of<float>);
  auto part = CudaDynArray<float>::load_npy_slices(path, 1, 2);
  CHECK(values(part) == Floats{2, 3, 4, 5});
  part.fill_from_npy(path, 0, 2);
  CHECK(values(part) == Floats{0, 1, 2, 3});
  CHECK_THROWS(part.fill_from_npy(path));
  CHECK_THROWS(CudaDynArray<float>::load_npy_slices(path, 2, 2));
  CHECK_THROWS_AS(array.save_npy(path, {4, 2}), std::invalid_argument);
}

TEMPLATE_TEST_CASE("a CudaDynArray goes through a Boost archive", "", Text, Binary, Xml) {
  for (const size_t count : {0, 1, 13000}) {
    std::vector<double> host(count);
    std::iota(host.begin(), host.end(), 0.1);
    CudaDynArray<double> array(5);
    restore<typename TestType::Input>(
        std::istringstream(archived<typename TestType::Output>(CudaDynArray(host))), array);
    CHECK(values(array) == host);
  }
}

TEST_CASE("the stored archives open") {
  const char* folder = std::getenv("TEST_DATA");
  REQUIRE(folder != nullptr);
  const std::filesystem::path data = folder;
  CudaDynArray<float> text, binary, xml;
  restore<Text::Input>(std::ifstream(data / "version2.txt"), text);
  restore<Binary::Input>(std::ifstream(data / "version2.bin", std::ios::binary), binary);
  restore<Xml::Input>(std::ifstream(data / "version2.xml"), xml);
  for (const auto& array : {text, binary, xml}) CHECK(values(array) == Floats{1.5, -2, 1024});
}

TEST_CASE("a damaged archive leaves the array as it was") {
  const auto archive = [](const char* body) {
    return std::istringstream(std::string("22 serialization::archive 17 0 ") + body);
  };
  CudaDynArray<float> array;
  restore<Text::Input>(archive("2 1 7"), array);
  CHECK_THROWS_AS(restore<Text::Input>(archive("1 1 8"), array), std::invalid_argument);
  CHECK_THROWS_AS(restore<Text::Input>(archive("2 1000000000000000 8 9"), array),
                  boost::archive::archive_exception);
  CHECK(values(array) == Floats{7});
}
