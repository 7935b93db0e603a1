#include "emulator/image.hpp"

#include <algorithm>
#include <charconv>

#include "emulator/prelude.hpp"
#include "emulator/text.hpp"
#include "platform/compiler.hpp"
#include "support/error.hpp"

namespace gw::emulator {
namespace {

constexpr std::string_view magic = "// Gangway host image ";
constexpr std::string_view digits = "0123456789abcdef";
constexpr size_t line_length = 100;

/// A library depends on the processor, and on the layouts that the prelude declares.
const std::string& compatibility() {
  static const auto& text = *[] {
    std::string headers;
    for (const Header& header : built_in_header_files) headers += header.text;
    return new std::string(std::format("{} {} {}", version, library_target(), digest(headers).substr(0, 8)));
  }();
  return text;
}

const char* gpu_image_kind(std::string_view image) {
  if (image.starts_with("\177ELF")) return "a cubin";
  if (image.starts_with("\x50\xed\x55\xba") || image.starts_with("\xb1\x43\x62\x46")) return "a fatbin";
  if (image.find(".version") != image.npos && image.find(".target") != image.npos) return "PTX";
  return nullptr;
}

[[noreturn]] void refuse_foreign(std::string_view image) {
  if (const char* kind = gpu_image_kind(image))
    fail(GW_ERROR_NOT_SUPPORTED, CudaResult::no_binary_for_gpu,
         "the image is {}, which only a GPU runs: on the host device, load the CUDA C++ source (a .cu file), "
         "or compile it at run time",
         kind);
  fail(GW_ERROR_BAD_FILE, CudaResult::invalid_image,
       "the image is not PTX, a cubin, a fatbin or one that the host device compiled");
}

}  // namespace

std::string digest(std::string_view content) {
  // FNV-1a.
  __uint128_t hash = __uint128_t{0x6c62272e07bb0142} << 64 | 0x62b821756295c58d;
  for (const unsigned char byte : content) hash = (hash ^ byte) * (__uint128_t{1} << 88 | 0x13b);
  return std::format("{:016x}{:016x}", static_cast<uint64_t>(hash >> 64), static_cast<uint64_t>(hash));
}

// Each byte is two hexadecimal digits, except that a zero is one dot, since most of a library is padding.
std::string encode_image(std::string_view library) {
  std::string image = std::format("{}{}\n// {}", magic, compatibility(), digest(library));
  for (size_t i = 0; i < library.size(); ++i) {
    if (i % line_length == 0) image += '\n';
    const unsigned char byte = library[i];
    if (byte == 0)
      image += '.';
    else
      image += {digits[byte >> 4], digits[byte & 15]};
  }
  return image + '\n';
}

std::string decode_image(std::string_view image) {
  if (!image.starts_with(magic)) refuse_foreign(image);
  image = image.substr(0, image.find('\0'));
  const std::string_view made_for = take_line(image).substr(magic.size());
  const std::string_view checksum = take_line(image);
  if (!image.empty() && made_for != compatibility())
    fail(GW_ERROR_BAD_FILE, CudaResult::no_binary_for_gpu,
         "the image was compiled for Gangway {}, and this is {}: compile the source again",
         made_for.substr(0, 64), compatibility());

  std::string library;
  for (size_t i = 0; i < image.size(); ++i) {
    unsigned char byte = 0;
    if (image[i] == '\n' || image[i] == '\r') continue;
    if (image[i] != '.') {
      const std::string_view pair = image.substr(i++, 2);
      std::from_chars(pair.data(), pair.data() + pair.size(), byte, 16);
    }
    library += static_cast<char>(byte);
  }
  if (library.empty() || checksum != "// " + digest(library))
    fail(GW_ERROR_BAD_FILE, CudaResult::invalid_image, "the image is damaged or cut short");
  return library;
}

}  // namespace gw::emulator
