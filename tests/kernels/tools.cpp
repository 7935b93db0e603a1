// The host device beside a debugger, a compiler that misbehaves, and a full cache.
#include <catch2/catch_test_macros.hpp>
#include <fstream>

#include "harness.hpp"
#include "support/process.hpp"

using namespace support;

namespace {

void backdate(const std::filesystem::path& path, int hours) {
  std::filesystem::last_write_time(path,
                                   std::filesystem::file_time_type::clock::now() - std::chrono::hours(hours));
}

}  // namespace

TEST_CASE("With -G, gdb stops at a kernel's line and shows its variables", "[shell]") {
  skip_on_gpu();
  if (run_process({"/bin/sh", "-c", "gdb -batch -ex run /bin/true | grep -q 'exited normally'"}).exit_code !=
      0)
    SKIP("needs a gdb that can run programs");
  const TemporaryFolder folder;
  std::ofstream(folder / "mine.cu") << "extern \"C\" __global__ void k(int* out) {\n"
                                       "  const int twice = 2 * threadIdx.x;\n"
                                       "  *out = twice;\n"
                                       "}\n";
  const Outcome gdb = run_process({"/bin/sh", "-c",
                                   "timeout 100 gdb -nx -batch -ex 'set breakpoint pending on' -ex 'break "
                                   "mine.cu:3 if twice == 10' -ex run "
                                   "-ex 'print twice + 1000' --args \"$0\" Debugged",
                                   this_program().back()},
                                  {"SOURCE=" + (folder / "mine.cu").string()});
  INFO(gdb.output);
  CHECK(mentions(gdb.output, "*out = twice;"));
  CHECK(mentions(gdb.output, "$1 = 1010"));
}

TEST_CASE("Debugged", "[.child]") {
  std::ifstream file(path_from("SOURCE"));
  const Handle program =
      program_of({std::istreambuf_iterator<char>(file), {}}, path_from("SOURCE").string().c_str());
  CHECK(result_of(module_of(program, {"-G"}), "k", 8) == 14);
}

TEST_CASE("A compiler that hangs is stopped, and leaves nothing", "[shell]") {
  const TemporaryFolder folder;
  std::ofstream(folder / "c++") << "#!/bin/sh\nmktemp\nsleep 600\n";
  std::filesystem::permissions(folder / "c++", std::filesystem::perms::owner_all);
  std::filesystem::create_directory(folder / "tmp");
  run_child("Hanging compiler", {"GANGWAY_DEVICE=host", "GANGWAY_CXX=" + (folder / "c++").string(),
                                 "GANGWAY_COMPILE_SECONDS=1", "TMPDIR=" + (folder / "tmp").string()});
  CHECK(std::filesystem::is_empty(folder / "tmp"));
}

TEST_CASE("Hanging compiler", "[.child]") {
  refused(compile(program_of("")), GW_ERROR_COMPILATION, "was stopped after 1 s");
}

TEST_CASE("The compiler's log is bounded") {
  skip_on_gpu();
  std::string source;
  for (int i = 0; i < 500; ++i) source += "#error " + std::string(200, 'x') + '\n';
  const Handle program = program_of(source);
  refused(compile(program), GW_ERROR_COMPILATION, "mine.cu:1:");
  const std::string log = text_of(gw_program_get_log, program);
  CHECK(log.size() < 66000);
  CHECK(log.ends_with("the log is left out)\n"));
}

TEST_CASE("A compile evicts the oldest entries, and sweeps up after killed ones", "[shell]") {
  const TemporaryFolder folder;
  const std::filesystem::path cache = folder / "gangway/kernels";
  for (const char* name :
       {"gangway/kernels/gangway-killed", "gangway-killed/main", "gangway-living/main", "gangway-others"})
    std::filesystem::create_directories(folder / name);
  std::filesystem::permissions(cache, std::filesystem::perms::owner_all);
  for (const char* name : {"gangway-killed", "gangway-living"})
    std::ofstream(folder / name / "main/gangway_program.cpp") << ' ';
  for (const auto& path : {cache / "gangway-killed", folder / "gangway-killed", folder / "gangway-others"})
    backdate(path, 2);
  for (const int age : {1, 2}) {
    std::ofstream(cache / std::to_string(age)) << ' ';
    std::filesystem::resize_file(cache / std::to_string(age), 200 << 20);
    backdate(cache / std::to_string(age), age);
  }

  run_child("Printing", {"GANGWAY_DEVICE=host", "XDG_CACHE_HOME=" + (folder / "").string(),
                         "TMPDIR=" + (folder / "").string()});
  for (const auto& kept : {cache / "1", folder / "gangway-living", folder / "gangway-others"})
    CHECK(exists(kept));
  for (const auto& gone : {cache / "2", cache / "gangway-killed", folder / "gangway-killed"})
    CHECK_FALSE(exists(gone));
}
