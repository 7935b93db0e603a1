// Preprocesses, translates, and compiles unless the cache has the result.
#include <algorithm>
#include <system_error>

#include "emulator/image.hpp"
#include "emulator/loaded_module.hpp"
#include "emulator/options.hpp"
#include "emulator/prelude.hpp"
#include "emulator/translate.hpp"
#include "platform/folders.hpp"
#include "platform/subprocess.hpp"
#include "platform/system.hpp"

namespace gw::emulator {
namespace {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;

/// NVRTC offers these parts of the standard library with no #include. Here each header is included only if
/// the source mentions its name, since headers are slow to compile.
constexpr std::array<std::pair<const char*, const char*>, 5> implied_headers{{
    {"std::move", "utility"},
    {"std::forward", "utility"},
    {"std::initializer_list", "initializer_list"},
    {"new(", "new"},
    {"new (", "new"},
}};

/// Integers wrap and pointers alias, as programs find on a GPU. Four checks turn what would crash the
/// process into a kernel's fault; the prelude has their handlers.
constexpr std::array code_options{"-O3",
                                  "-pipe",
                                  "-fwrapv",
                                  "-fno-strict-aliasing",
                                  "-fno-math-errno",
                                  "-fno-trapping-math",
                                  "-fno-exceptions",
                                  "-fno-rtti",
                                  "-fno-threadsafe-statics",
                                  "-fno-builtin-printf",
                                  "-fsanitize=null,alignment,integer-divide-by-zero,return",
                                  "-fno-sanitize-recover=all",
                                  "-U_FORTIFY_SOURCE",
                                  "-Wno-attributes",
                                  "-Wno-narrowing",
                                  "-nostdlib"};

std::string line_directive(std::string_view file) {
  std::string escaped;
  for (const unsigned char c : file)
    escaped += c < ' ' || c == '"' || c == '\\' ? std::format("\\{:03o}", c) : std::string(1, char(c));
  return std::format("#line 1 \"{}\"\n", escaped);
}

/// Editors on Windows begin a file with a byte order mark.
std::string located(std::string_view file, std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  return std::format("{}{}\n\n", line_directive(file), text);
}

std::string name_entry(size_t index) { return std::format("{}name_{}", entry_prefix, index); }

struct Built {
  std::string log;
  std::string library;  ///< Empty after an error.
};

/// An entry is a checksum, the log, a NUL and the library. It is renamed into place, so that no reader sees
/// half of it.
class CacheEntry {
 public:
  explicit CacheEntry(std::string key) : folder_(private_cache_folder("kernels")), key_(std::move(key)) {}

  std::optional<Built> read() const {
    const auto file = folder_ ? read_whole_file(*folder_ / key_) : std::nullopt;
    if (!file || file->size() <= key_.size()) return std::nullopt;
    const std::string content = file->substr(key_.size());
    if (!file->starts_with(digest(content))) return std::nullopt;
    const size_t end = content.find('\0');
    return Built{content.substr(0, end), content.substr(end + 1)};
  }

  void write(const Built& built) const try {
    if (!folder_) return;
    const std::string content = built.log.substr(0, built.log.find('\0')) + '\0' + built.library;
    std::error_code ignored;
    fs::rename(ScratchFolder(*folder_).write(key_, digest(content) + content), *folder_ / key_, ignored);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a full or read-only cache only costs time.
  }

 private:
  std::optional<fs::path> folder_;
  std::string key_;
};

class Builder {
 public:
  Builder(const Source& source, const Options& options) : source_(source), options_(options) {
    flags_ = shared_object_options();
    flags_.insert(flags_.end(), code_options.begin(), code_options.end());
    flags_.insert(flags_.end(), options.arguments.begin(), options.arguments.end());
  }

  Built build() {
    const std::string text = preprocess();
    if (text.empty()) return {log_};
    const Translation translation = translate(text);
    log_ += translation.log;
    if (translation.refused) return {log_};

    // The preprocessed text contains every header and the compiler's version, so the key covers them too.
    std::string key = std::format("{}\n{}\n", version, compiler_);
    for (const std::string& flag : flags_) key += flag + '\n';
    const CacheEntry entry(digest(key + log_ + translation.text));
    if (auto cached = entry.read()) return std::move(*cached);

    std::string library =
        run({scratch_.write("program.ii", translation.text), "-lm", "-lc", "-lgcc"}, "program.so");
    Built built{log_, std::move(library)};
    if (!built.library.empty()) entry.write(built);
    return built;
  }

 private:
  std::string preprocess() {
    std::string text = line_directive("<prelude>") + "#include <gangway_prelude.h>\n";
    text += "static const char gangway_compiler[] = __VERSION__;\n";
    for (const auto& [use, header] : implied_headers)
      if (mentions(use)) text += std::format("#include <{}>\n", header);
    text += located("<options>", options_.macros + "#include <assert.h>\n" + options_.includes);
    text += located(source_.name.empty() ? "default_program" : source_.name, source_.text);
    for (size_t i = 0; i < source_.name_expressions.size(); ++i)
      text += located("<name expression>", define_entry(name_entry(i), source_.name_expressions[i]));

    Command arguments{"-E", scratch_.write("main/gangway_program.cpp", text)};
    arguments.push_back("-I" + write_own_headers().string());
    arguments.push_back("-I" + write_user_headers().string());
    // As NVRTC does, look beside the file that the program is named after.
    arguments.push_back("-iquote" + fs::absolute(fs::path(".") / source_.name).parent_path().string());
    return without_scratch_path(run(arguments, "preprocessed"));
  }

  bool mentions(const char* words) const {
    const auto in_header = [&](const auto& header) { return header.second.find(words) != std::string::npos; };
    return source_.text.find(words) != std::string::npos || std::ranges::any_of(source_.headers, in_header);
  }

  fs::path write_own_headers() const {
    const fs::path folder = "cuda";
    for (const auto& [name, text] : built_in_header_files) scratch_.write(folder / name, text);
    return scratch_.path() / folder;
  }

  /// Nests the headers' folder deeply enough that a name with ".." stays inside the scratch folder.
  fs::path write_user_headers() const {
    ptrdiff_t depth = 0;
    for (const auto& [name, text] : source_.headers) {
      const fs::path path = name;
      if (path.is_absolute() || !path.has_filename())
        fail(GW_ERROR_NOT_SUPPORTED, "the host device needs a relative file name for a header, not \"{}\"",
             name);
      depth = std::max(depth, std::count(path.begin(), path.end(), ".."));
    }
    fs::path folder = "headers";
    while (depth-- > 0) folder /= "_";
    for (const auto& [name, text] : source_.headers) scratch_.write(folder / name, located(name, text));
    return scratch_.path() / folder;
  }

  /// The scratch folder has a random name. Left in the text, it would give every compile a new cache key.
  std::string without_scratch_path(std::string text) const {
    const std::string name = scratch_.path().filename();
    for (size_t at = 0; (at = text.find(name, at)) != text.npos;) text.replace(at, name.size(), "gangway");
    return text;
  }

  /// Gives the content of the output file, or nothing after an error.
  std::string run(const Command& arguments, const char* output_name) {
    const fs::path output = scratch_.path() / output_name;
    Command command{compiler_, "-o", output};
    command.insert(command.end(), arguments.begin(), arguments.end());
    command.insert(command.end(), flags_.begin(), flags_.end());
    SubprocessResult result;
    try {
      result = run_subprocess(command);
    } catch (const std::system_error& error) {
      fail(
          GW_ERROR_NO_DEVICE,
          "the host device needs a C++ compiler for kernels, and \"{}\" does not start ({}): install g++, or "
          "name a compiler in GANGWAY_CXX",
          compiler_, error.code().message());
    }
    log_ += result.output;
    const auto content = result.status == 0 ? read_whole_file(output) : std::nullopt;
    if (!content && result.output.empty())
      log_ += std::format("error: {} ended with status {} and no output\n", compiler_, result.status);
    return content.value_or("");
  }

  const Source& source_;
  const Options& options_;
  const std::string compiler_ = environment("GANGWAY_CXX").value_or("c++");
  const ScratchFolder scratch_;
  Command flags_;
  std::string log_;
};

}  // namespace

Compilation compile(const Source& source, std::span<const std::string> options) {
  const Options parsed = parse_options(options);
  if (!parsed.error.empty()) return {.failure = nvrtc_invalid_option, .log = parsed.error};

  const Built built = Builder(source, parsed).build();
  Compilation result{.failure = nvrtc_compilation, .log = built.log};
  if (built.library.empty()) return result;

  const LoadedModule module(built.library);
  for (const auto& [name, kernel] : module.kernels()) {
    const int32_t bytes = kernel.info().static_shared_bytes;
    if (bytes <= max_static_shared_bytes) continue;
    result.log += std::format("error: kernel {} uses too much shared data: {} bytes, of at most {}\n", name,
                              bytes, max_static_shared_bytes);
    return result;
  }
  for (size_t i = 0; i < source.name_expressions.size(); ++i)
    result.lowered_names[source.name_expressions[i]] = module.lowered_name(name_entry(i));
  result.failure = CudaResult::none;
  result.ptx = result.cubin = encode_image(built.library);
  return result;
}

}  // namespace gw::emulator
