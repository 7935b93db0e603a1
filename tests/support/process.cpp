#include "support/process.hpp"

#include <catch2/catch_test_macros.hpp>
#include <random>

namespace support {

std::string run_child(const std::string& test_name, const std::vector<std::string>& environment) {
  std::vector<std::string> command = this_program();
  command.push_back(test_name);
  const Outcome outcome = run_process(command, environment);
  INFO(outcome.output);
  REQUIRE(outcome.exit_code == 0);
  return outcome.output;
}

TemporaryFolder::TemporaryFolder() {
  std::random_device random;
  do {
    path_ = std::filesystem::temp_directory_path() / ("gangway-test-" + std::to_string(random()));
  } while (!std::filesystem::create_directory(path_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace support
