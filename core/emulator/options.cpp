#include "emulator/options.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <optional>

#include "emulator/emulator.hpp"

namespace gw::emulator {
namespace {

/// Options that affect only a GPU's code or NVRTC's messages, by long and short name. They are accepted and
/// have no effect here.
constexpr std::string_view ignored =
    " device-c dc device-w dw relocatable-device-code rdc extensible-whole-program ewp"
    " generate-line-info lineinfo dopt ptxas-options Xptxas maxrregcount ftz prec-sqrt prec-div"
    " use_fast_math extra-device-vectorization modify-stack-limit dlink-time-opt dlto Ofast-compile Ofc"
    " no-source-include builtin-move-forward builtin-initializer-list restrict"
    " device-as-default-execution-space default-device device-int128 device-float128 optimization-info"
    " opt-info display-error-number err-no no-display-error-number no-err-no diag-error diag-suppress"
    " diag-warn brief-diagnostics brief split-compile minimal no-cache pch frandom-seed ";

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// Splits "--name=value" or "-name value". -D, -U and -I may also have their value joined on.
struct Option {
  explicit Option(std::string_view text) {
    text = trim(text);
    if (!text.starts_with('-')) return;
    const bool joined = text.starts_with("-D") || text.starts_with("-U") || text.starts_with("-I");
    text.remove_prefix(text.starts_with("--") ? 2 : 1);
    name = text.substr(0, joined ? 1 : text.find_first_of("= "));
    text.remove_prefix(name.size());
    value = trim(text.substr(text.starts_with('=') ? 1 : 0));
  }

  bool is(std::string_view long_name, std::string_view short_name) const {
    return name == long_name || name == short_name;
  }

  std::string_view name;
  std::string_view value;
};

/// The 90 of "sm_90a" or "compute_90".
std::optional<int> parse_architecture(std::string_view name) {
  if (!name.starts_with("sm_") && !name.starts_with("compute_")) return std::nullopt;
  name.remove_prefix(name.find('_') + 1);
  if (name.ends_with('a') || name.ends_with('f')) name.remove_suffix(1);
  int number = 0;
  const char* end = name.data() + name.size();
  if (std::from_chars(name.data(), name.data() + name.size(), number).ptr != end || number < 10 ||
      number > 199)
    return std::nullopt;
  return number;
}

/// A line for the preprocessor that holds a user's text. The empty comment keeps that text from reaching into
/// the next line, which a last backslash or an open comment would do.
std::string directive(const std::string& text) { return "#" + text + " /**/\n"; }

struct Parser {
  /// False if NVRTC has no such option, or would refuse its value.
  bool accept(const Option& option) {
    const std::string_view value = option.value;
    if (option.is("define-macro", "D")) {
      const size_t equals = value.find('=');
      result.macros += directive(std::format("define {} {}", value.substr(0, equals),
                                             equals == value.npos ? "1" : value.substr(equals + 1)));
    } else if (option.is("undefine-macro", "U")) {
      result.macros += directive(std::format("undef {}", value));
    } else if (option.is("pre-include", "include")) {
      result.includes += directive(std::format("include \"{}\"", value));
      if (value.find('"') != value.npos) return false;
    } else if (option.is("include-path", "I")) {
      if (!value.empty()) result.arguments.push_back("-I" + std::filesystem::absolute(value).string());
    } else if (option.is("gpu-architecture", "arch")) {
      target = parse_architecture(value);
      return target.has_value();
    } else if (option.name == "std") {
      // The prelude needs C++17, which takes the older programs too.
      standard = value == "c++20" ? "-std=c++20" : "-std=c++17";
      return value == "c++03" || value == "c++11" || value == "c++14" || value == "c++17" || value == "c++20";
    } else if (option.name == "fmad") {
      contraction = value == "false" ? "-ffp-contract=off" : "-ffp-contract=fast";
      return value == "true" || value == "false";
    } else if (option.is("device-debug", "G")) {
      result.debug = true;
      return true;
    } else if (option.is("disable-warnings", "w")) {
      result.arguments.emplace_back("-w");
      return true;
    } else {
      return !option.name.empty() && ignored.find(std::format(" {} ", option.name)) != ignored.npos;
    }
    return !value.empty() && value.find_first_of("\r\n") == value.npos;
  }

  Options result;
  std::optional<int> target;
  const char* standard = "-std=c++17";
  const char* contraction = "-ffp-contract=fast";
};

}  // namespace

Options parse_options(std::span<const std::string> options) {
  Parser parser;
  for (size_t i = 0; i < options.size(); ++i) {
    const std::string& text = options[i];
    Option option(text);
    if (option.value.empty() && i + 1 < options.size() && !trim(options[i + 1]).starts_with('-') &&
        !option.name.empty())
      option.value = trim(options[++i]);
    if (!parser.accept(option)) return {.error = std::format("error: unknown or invalid option {}\n", text)};
  }
  Options& result = parser.result;
  result.arguments.insert(result.arguments.end(), {parser.standard, parser.contraction});
  result.macros.insert(0, std::format("#define __CUDA_ARCH__ {}0\n", parser.target.value_or(architecture)));
  return std::move(result);
}

}  // namespace gw::emulator
