// The host device compiles the source of a GPU's image in its place.
#include <catch2/catch_test_macros.hpp>
#include <fstream>

#include "harness.hpp"
#include "support/process.hpp"

using namespace support;

namespace {

std::string ptx_of(const std::string& kernel) {
  return ".version 8.0\n.target sm_75\n.address_size 64\n\n.visible .entry " + kernel +
         "(\n\t.param .u64 out\n)\n{\n\tret;\n}\n";
}

/// As a Visual Studio project has it. Its name is in a comment, so that no two files are copies.
void write_source(const std::filesystem::path& file) {
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file) << "#include \"cuda_runtime.h\" // " << file.filename().string() << "\r\n"
                      << "namespace mine { __global__ void\r\nanswer (int* out) { *out = 42; } }\r\n"
                      << "int main() { return 0; }\r\n";
}

constexpr const char* answer = "_ZN4mine6answerEPi";

}  // namespace

TEST_CASE("PTX stands for its source on the host device") {
  skip_on_gpu();
  const TemporaryFolder folder;
  const std::string output =
      run_child("Finding sources", {"GANGWAY_SOURCE_PATH=" + (folder / "src").string()});
  CHECK(mentions(output, "kernel.cu in place of "));
  CHECK(mentions(output, "filters.cu in place of a GPU's image"));
}

TEST_CASE("Finding sources", "[.child]") {
  const std::filesystem::path sources = path_from("GANGWAY_SOURCE_PATH"), bin = sources.parent_path() / "bin";
  const std::string ptx = ptx_of(answer);
  const auto load_bytes = [&] { return make(gw_module_load, 0, ptx.data(), ptx.size()); };
  std::filesystem::create_directories(bin);
  std::ofstream(bin / "kernel.ptx") << ptx;

  gw_module module = 0;
  const gw_status status = gw_module_load_file(0, (bin / "kernel.ptx").string().c_str(), &module);
  refused(status, {GW_ERROR_NOT_SUPPORTED, 209}, "kernel.cu and for a .cu file with its kernels (answer)");
  refused(status, GW_ERROR_NOT_SUPPORTED, bin.string() + ", " + sources.string());

  write_source(bin / "kernel.cu");
  CHECK(result_of(load(bin / "kernel.ptx"), answer) == 42);
  std::filesystem::remove(bin / "kernel.cu");

  write_source(sources / "deep" / "filters.cu");
  std::ofstream(sources / "caller.cu") << "__global__ void answer(int*);\n__global__ void answers() { }\n";
  CHECK(result_of(load(bin / "kernel.ptx"), answer) == 42);
  CHECK(result_of(load_bytes(), answer) == 42);

  write_source(sources / "kernel.cu");
  CHECK(result_of(load(bin / "kernel.ptx"), answer) == 42);
  refused(gw_module_load(0, ptx.data(), ptx.size(), &module), GW_ERROR_NOT_SUPPORTED,
          "Several files could be");
}
