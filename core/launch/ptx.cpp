#include "launch/ptx.hpp"

#include <algorithm>
#include <charconv>

namespace gw {
namespace {

/// Splits PTX into directives (".param"), words, quoted strings and single marks, and drops comments.
class PtxTokens {
 public:
  explicit PtxTokens(std::string_view text) : rest_(text) {}

  /// Empty at the end.
  std::string_view next() {
    while (true) {
      take(rest_.find_first_not_of(" \t\r\n"));
      if (!rest_.starts_with("//") && !rest_.starts_with("/*")) break;
      take_through(rest_[1] == '/' ? "\n" : "*/", 2);
    }
    if (rest_.starts_with('"')) return take_through("\"", 1);
    size_t length = 1;
    if (rest_.starts_with('.') || (!rest_.empty() && in_word(rest_[0]))) {
      while (length < rest_.size() && in_word(rest_[length])) ++length;
    }
    return take(length);
  }

 private:
  static bool in_word(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '$' || c == '%';
  }

  std::string_view take(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_through(std::string_view end, size_t from) {
    const size_t found = rest_.find(end, from);
    return take(found == rest_.npos ? found : found + end.size());
  }

  std::string_view rest_;
};

/// 0 unless all of `text` is a decimal number.
uint32_t decimal(std::string_view text) {
  uint32_t value = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), text.data() + text.size(), value).ptr == end ? value : 0;
}

struct PtxParameter {
  uint32_t size = 0;  ///< 0 if the declaration was not understood.
  ParameterKind kind = ParameterKind::opaque;
};

/// Reads what follows ".param", as in ".u64 .ptr .align 1 name" or ".align 8 .b8 name[24]". Leaves the mark
/// that ends it in `token`.
PtxParameter read_parameter(PtxTokens& tokens, std::string_view& token) {
  PtxParameter parameter;
  while (!(token = tokens.next()).empty() && token != "," && token != ")") {
    if (token == ".ptr") {
      parameter.kind = ParameterKind::pointer;
    } else if (token == "[") {  // A struct.
      parameter = {parameter.size * decimal(tokens.next())};
    } else if (token.size() > 2 && token[0] == '.' && decimal(token.substr(2)) > 0) {
      parameter = {decimal(token.substr(2)) / 8, token[1] == 'f' ? ParameterKind::floating
                                                 : token[1] == 'u' || token[1] == 's'
                                                     ? ParameterKind::integer
                                                     : ParameterKind::opaque};
    }
  }
  return parameter;
}

}  // namespace

PtxSignatures::PtxSignatures(std::string_view image) {
  PtxTokens tokens(image.substr(0, image.find('\0')));
  if (tokens.next() != ".version") return;
  for (std::string_view token; !(token = tokens.next()).empty();) {
    if (token != ".entry") continue;
    const std::string name(tokens.next());
    if (tokens.next() != "(") continue;
    Signature signature;
    while (token != ")" && (token = tokens.next()) == ".param") {
      const PtxParameter parameter = read_parameter(tokens, token);
      signature.sizes.push_back(parameter.size);
      signature.kinds.push_back(parameter.kind);
    }
    if (token == ")" && std::ranges::count(signature.sizes, 0U) == 0) kernels_[name] = std::move(signature);
  }
}

FunctionInfo PtxSignatures::complete(const std::string& kernel, FunctionInfo info) const {
  const auto found = kernels_.find(kernel);
  if (found == kernels_.end()) return info;
  const Signature& declared = found->second;
  if (!info.parameter_sizes) info.parameter_sizes = declared.sizes;
  // Where the two disagree, the driver is right, and the declaration was misread.
  if (info.parameter_sizes == declared.sizes) info.parameter_kinds = declared.kinds;
  return info;
}

}  // namespace gw
