#include "support/checks.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cctype>
#include <stdexcept>
#include <string>

namespace support {
namespace {

std::string place(const Where& where) { return where.file_name() + (":" + std::to_string(where.line())); }

std::string outcome(gw_status status) {
  if (status == GW_OK) return "success";
  return "status " + std::to_string(status) + ", CUDA result " + std::to_string(gw_error_get_cuda_result()) +
         ": " + gw_error_get_message();
}

}  // namespace

void ok(gw_status status, Where where) {
  if (status != GW_OK) throw std::runtime_error(place(where) + ": " + outcome(status));
}

void expect(bool condition, Where where) {
  if (condition) return;
  throw std::runtime_error(place(where) + ": not as expected. The last error: " + gw_error_get_message());
}

void refused(gw_status status, Refusal expected, std::string_view words, Where where) {
  const bool as_expected =
      status == expected.status && mentions(gw_error_get_message(), words) &&
      (expected.cuda_result == Refusal::any_result || expected.cuda_result == gw_error_get_cuda_result());
  INFO(place(where) << ": wanted status " << expected.status << ", CUDA result " << expected.cuda_result
                    << " and \"" << words << "\"; got " << outcome(status));
  CHECK(as_expected);
}

bool mentions(std::string_view text, std::string_view words) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return words.empty() || !std::ranges::search(text, words, {}, lower, lower).empty();
}

bool on_gpu() {
  gw_device device = 0;
  gw_device_info info = GW_INIT(gw_device_info);
  ok(gw_device_get_current(&device));
  ok(gw_device_get_info(device, &info));
  return info.type == GW_DEVICE_CUDA;
}

void skip_without_gpu() {
  if (!on_gpu()) SKIP("needs a GPU");
}

}  // namespace support
