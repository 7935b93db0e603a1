// Preprocesses, translates, and compiles unless the cache has the result.
#include <algorithm>
#include <charconv>
#include <mutex>
#include <system_error>

#include "emulator/accesses.hpp"
#include "emulator/cache.hpp"
#include "emulator/image.hpp"
#include "emulator/loaded_module.hpp"
#include "emulator/options.hpp"
#include "emulator/prelude.hpp"
#include "emulator/table.hpp"
#include "emulator/translate.hpp"
#include "platform/compiler.hpp"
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

constexpr size_t log_limit = 64 << 10;
constexpr const char* main_file = "main/gangway_program.cpp";

/// Integers wrap and pointers alias, as programs find on a GPU. The prelude has its own of five C functions.
constexpr std::array code_options{"-fwrapv",
                                  "-fno-strict-aliasing",
                                  "-fno-math-errno",
                                  "-fno-trapping-math",
                                  "-fno-exceptions",
                                  "-fno-rtti",
                                  "-fno-threadsafe-statics",
                                  "-fno-builtin-printf",
                                  "-fno-builtin-memcpy",
                                  "-fno-builtin-memset",
                                  "-fno-builtin-malloc",
                                  "-fno-builtin-free",
                                  "-U_FORTIFY_SOURCE",
                                  "-Wno-attributes",
                                  "-Wno-narrowing"};

void append(Command& command, const auto& words) {
  command.insert(command.end(), words.begin(), words.end());
}

/// The sanitizers put in calls, which prelude/checks.cuh defines. `instrumented` asks for one at each access.
Command check_options(bool instrumented, bool clang) {
  Command options{"-fsanitize=null,alignment,integer-divide-by-zero,return", "-fno-sanitize-recover=all"};
  // With -fwrapv, all that is left of this one is the lowest integer divided by -1.
  if (!clang) options.emplace_back("-fsanitize=signed-integer-overflow");
  // With anchors, as on arm64, an access just outside a shared variable can pass for one to its neighbour.
  if (!clang) options.emplace_back("-fno-section-anchors");
  if (checks_on()) {
    append(options, std::array{"-fsanitize=object-size,shift-exponent,float-cast-overflow",
                               "-fsanitize-recover=shift-exponent,float-cast-overflow"});
  }
  if (instrumented && clang) {
    append(options, std::array{"-Xclang", "-fsanitize=thread", "-mllvm", "-tsan-distinguish-volatile",
                               "-mllvm", "-tsan-instrument-read-before-write"});
  } else if (instrumented) {
    append(options,
           std::array{"-fsanitize=thread", "--param=tsan-distinguish-volatile=1", "-gstatement-frontiers"});
  }
  return options;
}

std::chrono::seconds time_limit() {
  constexpr int most = 3600;
  const std::string text = environment("GANGWAY_COMPILE_SECONDS").value_or("300");
  int seconds = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, seconds).ptr != end || seconds < 1 || seconds > most)
    fail(GW_ERROR_INVALID_ARGUMENT, "GANGWAY_COMPILE_SECONDS is \"{}\", not a number from 1 to {}", text,
         most);
  return std::chrono::seconds(seconds);
}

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

class Builder {
 public:
  Builder(const Source& source, const Options& options) : source_(source), options_(options) {
    std::erase(flags_, "-shared");
    flags_.emplace_back(options.debug ? "-O0" : "-O3");
    append(flags_, code_options);
    append(flags_, options.arguments);
    static std::once_flag swept;
    std::call_once(swept, remove_abandoned_folders, scratch_.path().parent_path(), main_file);
  }

  Built build() {
    const std::string text = preprocess();
    if (text.empty()) return {log_};
    const Translation translation = translate(text);
    note(translation.log);
    if (translation.refused) return {log_};

    const bool instrumented = checks_on() || translation.uses_volatile;
    const bool clang = text.find("gangway_is_clang") != text.npos;
    if (clang) compiler_options_.emplace_back("-Qunused-arguments");
    append(flags_, check_options(instrumented, clang));
    flags_.emplace_back(options_.debug ? "-g" : "-g1");
    const std::string program =
        std::format("constexpr bool gangway_instrumented = {}, gangway_dynamic = {};\n{}", instrumented,
                    translation.uses_dynamic_shared, translation.text);

    // The preprocessed text contains every header and the compiler's version, so the key covers them too.
    std::string key = std::format("{}\n{}\n", version, compiler_);
    for (const std::string& flag : flags_) key += flag + '\n';
    // A debugger finds a relative name from the folder in which it was compiled.
    if (options_.debug) key += fs::current_path().string();
    const CacheEntry entry(digest(key + log_ + program));
    if (auto cached = entry.read()) return std::move(*cached);

    std::string library = generate(program);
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
      text += located("<name expression>", define_expression(i, source_.name_expressions[i]));

    Command arguments{"-E", scratch_.write(main_file, text).string()};
    append(arguments, flags_);
    arguments.push_back("-I" + write_own_headers().string());
    arguments.push_back("-I" + write_user_headers().string());
    // As NVRTC does, look beside the file that the program is named after.
    arguments.push_back("-iquote" + fs::absolute(fs::path(".") / source_.name).parent_path().string());
    return without_scratch_path(run(arguments, "preprocessed"));
  }

  /// Gives the library, or nothing after an error.
  std::string generate(const std::string& program) {
    Command compile{"-S", "-fstack-usage", scratch_.write("program.ii", program).string()};
    append(compile, flags_);
    const std::string assembly = run(compile, "program.s");
    if (assembly.empty()) return {};

    const std::string stack_usage = read_whole_file(scratch_.path() / "program.su").value_or("");
    Command link{scratch_.write("listed.s", with_table(assembly, stack_usage)).string()};
    if (!options_.debug) link.emplace_back("-s");
    append(link, library_options());
    append(link, library_link_options());
    return run(link, "program" + library_suffix());
  }

  bool mentions(const char* words) const {
    const auto in_header = [&](const auto& header) { return header.second.find(words) != std::string::npos; };
    return source_.text.find(words) != std::string::npos || std::ranges::any_of(source_.headers, in_header);
  }

  fs::path write_own_headers() const {
    const fs::path folder = built_in_folder;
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
    const std::string name = scratch_.path().filename().string();
    for (size_t at = 0; (at = text.find(name, at)) != text.npos;) text.replace(at, name.size(), "gangway");
    return text;
  }

  /// Gives the content of the output file, or nothing after an error.
  std::string run(const Command& arguments, const std::string& output_name) {
    const fs::path output = scratch_.path() / output_name;
    Command command{compiler_, "-o", output.string()};
    append(command, compiler_options_);
    append(command, arguments);
    SubprocessResult result;
    try {
      result = run_subprocess(command, {time_limit_, log_limit + 1, scratch_.path()});
    } catch (const std::system_error& error) {
      fail(
          GW_ERROR_NO_DEVICE,
          "the host device needs a C++ compiler for kernels, and \"{}\" does not start ({}): install g++, or "
          "name a compiler in GANGWAY_CXX",
          compiler_, error.code().message());
    }
    note(result.output);
    const auto content = result.status == 0 && !result.timed_out ? read_whole_file(output) : std::nullopt;
    if (result.timed_out)
      log_ += std::format("error: {} was stopped after {} s; GANGWAY_COMPILE_SECONDS sets the limit\n",
                          compiler_, time_limit_.count());
    else if (!content && result.output.empty())
      log_ += std::format("error: {} ended with status {} and no output\n", compiler_, result.status);
    return content.value_or("");
  }

  void note(const std::string& messages) {
    log_ += messages;
    if (log_.size() <= log_limit) return;
    log_.resize(log_.rfind('\n', log_limit) + 1);
    log_ += "(the rest of the log is left out)\n";
  }

  const Source& source_;
  const Options& options_;
  const std::string compiler_ = environment("GANGWAY_CXX").value_or(default_compiler());
  const std::chrono::seconds time_limit_ = time_limit();
  const ScratchFolder scratch_;
  Command compiler_options_;  ///< For the link too.
  Command flags_ = library_options();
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
    result.lowered_names[source.name_expressions[i]] = module.lowered_name(i);
  result.failure = CudaResult::none;
  result.ptx = result.cubin = encode_image(built.library);
  return result;
}

}  // namespace gw::emulator
