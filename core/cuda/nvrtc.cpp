#include "cuda/nvrtc.hpp"

#include <nvrtc.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <mutex>

#include "platform/library.hpp"
#include "platform/locale.hpp"
#include "platform/toolkit.hpp"
#include "support/log.hpp"

namespace gw::cuda {
namespace {

namespace fs = std::filesystem;

/// The toolkit's headers, if they lie beside its libraries. From CUDA 13 on, libcu++ has a folder of its own.
std::vector<fs::path> header_folders(const fs::path& library_folder) {
  const fs::path include = toolkit_headers(library_folder);
  if (!fs::exists(include / "cuda_fp16.h")) return {};
  if (!fs::exists(include / "cccl")) return {include};
  return {include, include / "cccl"};
}

class Nvrtc {
  Library library_;

  void* find(const char* name) const {
    void* function = library_.find(name);
    if (!function) fail(GW_ERROR_NO_DEVICE, "{} has no {}", library_.path().string(), name);
    return function;
  }

 public:
#define GW_ENTRY(name) \
  const decltype(&nvrtc##name) name = reinterpret_cast<decltype(&nvrtc##name)>(find("nvrtc" #name))
  GW_ENTRY(Version);
  GW_ENTRY(GetErrorString);
  GW_ENTRY(GetNumSupportedArchs);
  GW_ENTRY(GetSupportedArchs);
  GW_ENTRY(CreateProgram);
  GW_ENTRY(DestroyProgram);
  GW_ENTRY(AddNameExpression);
  GW_ENTRY(CompileProgram);
  GW_ENTRY(GetLoweredName);
  GW_ENTRY(GetProgramLogSize);
  GW_ENTRY(GetProgramLog);
  GW_ENTRY(GetPTXSize);
  GW_ENTRY(GetPTX);
  GW_ENTRY(GetCUBINSize);
  GW_ENTRY(GetCUBIN);
#undef GW_ENTRY

  int major = 0;
  int minor = 0;
  std::vector<int> architectures;  ///< Ascending.
  std::vector<fs::path> headers;

  void check(nvrtcResult result) const {
    if (result == NVRTC_SUCCESS) return;
    fail(GW_ERROR_COMPILATION, static_cast<CudaResult>(result), "NVRTC failed: {}", GetErrorString(result));
  }

  explicit Nvrtc(Library library) : library_(std::move(library)) {
    int count = 0;
    check(Version(&major, &minor));
    check(GetNumSupportedArchs(&count));
    architectures.resize(static_cast<size_t>(count));
    check(GetSupportedArchs(architectures.data()));
    // NVRTC opens its builtins library by bare name, which fails outside the loader's search path. Loading it
    // here by its full path makes that succeed.
    const fs::path folder = fs::weakly_canonical(library_.path()).parent_path();
    const Library builtins((folder / nvrtc_builtins_name(major, minor)).string());
    headers = header_folders(folder);
  }
};

/// Loads a major version once, for the life of the process. If there is none, adds why to `tried`.
const Nvrtc* load_nvrtc(int major, std::string& tried) {
  static std::mutex mutex;
  static auto& loaded = *new std::map<int, Nvrtc>;
  const std::lock_guard lock(mutex);
  if (const auto found = loaded.find(major); found != loaded.end()) return &found->second;
  for (const fs::path& path : nvrtc_candidates(major)) {
    const Library library(path.string());
    if (library) return &loaded.try_emplace(major, library).first->second;
    tried += "\n  " + library.error();
  }
  return nullptr;
}

/// The newest NVRTC that the driver serves and that still knows the GPU, since each major version drops old
/// ones. If none knows it, the oldest that is installed.
const Nvrtc& choose_nvrtc(const CompileTarget& target) {
  const Nvrtc* chosen = nullptr;
  std::string tried;
  for (int major = target.driver_version / 1000; major >= 12; --major) {
    const Nvrtc* candidate = load_nvrtc(major, tried);
    if (!candidate) continue;
    chosen = candidate;
    if (chosen->architectures.empty() || chosen->architectures.front() <= target.architecture) break;
  }
  if (!chosen)
    fail(GW_ERROR_NO_DEVICE, "compiling needs NVRTC, which comes with the CUDA Toolkit. Tried:{}", tried);
  return *chosen;
}

/// Moves an architecture that this NVRTC does not know to the nearest that it does.
void adapt_architecture(const Nvrtc& nvrtc, std::string& option) {
  const size_t digits = option.rfind('_') + 1;
  int asked = 0;
  std::from_chars(option.data() + digits, option.data() + option.size(), asked);
  if (asked == 0 || nvrtc.architectures.empty()) return;
  if (const int oldest = nvrtc.architectures.front(); asked < oldest) {
    log(GW_LOG_WARNING, std::format("NVRTC {}.{} no longer compiles for {}; using {}", nvrtc.major,
                                    nvrtc.minor, option.substr(option.find('=') + 1), oldest));
    option = option.substr(0, digits) + std::to_string(oldest);
  } else if (const int known = *std::prev(std::ranges::upper_bound(nvrtc.architectures, asked));
             known < asked) {
    option = std::format("--gpu-architecture=compute_{}", known);  // The driver compiles its PTX further.
  }
}

}  // namespace

int32_t nvrtc_version(const CompileTarget& target) {
  const Nvrtc& nvrtc = choose_nvrtc(target);
  return 1000 * nvrtc.major + 10 * nvrtc.minor;
}

std::vector<int32_t> nvrtc_architectures(const CompileTarget& target) {
  return choose_nvrtc(target).architectures;
}

Compilation nvrtc_compile(const CompileTarget& target, const Source& source,
                          std::vector<std::string> options) {
  const ThreadLocaleGuard locale;  // NVRTC 12.4 resets it.
  const Nvrtc& nvrtc = choose_nvrtc(target);
  adapt_architecture(nvrtc, options.back());
  for (const fs::path& folder : nvrtc.headers) options.push_back("--include-path=" + folder.string());
  std::vector<const char*> words;
  std::vector<const char*> header_names;
  std::vector<const char*> header_texts;
  words.reserve(options.size());
  for (const auto& option : options) words.push_back(option.c_str());
  for (const auto& [name, text] : source.headers) {
    header_names.push_back(name.c_str());
    header_texts.push_back(text.c_str());
  }

  nvrtcProgram program = nullptr;
  nvrtc.check(nvrtc.CreateProgram(&program, source.text.c_str(), source.name.c_str(),
                                  static_cast<int>(header_names.size()), header_texts.data(),
                                  header_names.data()));
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program, nvrtc.DestroyProgram);
  const auto read = [&](auto get_size, auto get) {
    size_t size = 0;
    nvrtc.check(get_size(program, &size));
    std::string bytes(size, '\0');
    if (size > 0) nvrtc.check(get(program, bytes.data()));
    return bytes;
  };
  const auto text = [](const std::string& bytes) { return bytes.substr(0, bytes.find('\0')); };

  for (const auto& expression : source.name_expressions)
    nvrtc.check(nvrtc.AddNameExpression(program, expression.c_str()));
  Compilation result;
  result.failure =
      static_cast<CudaResult>(nvrtc.CompileProgram(program, static_cast<int>(words.size()), words.data()));
  result.log = text(read(nvrtc.GetProgramLogSize, nvrtc.GetProgramLog));
  if (result.failure != CudaResult::none) return result;

  result.ptx = text(read(nvrtc.GetPTXSize, nvrtc.GetPTX));
  result.cubin = read(nvrtc.GetCUBINSize, nvrtc.GetCUBIN);
  for (const auto& expression : source.name_expressions) {
    const char* lowered = nullptr;
    nvrtc.check(nvrtc.GetLoweredName(program, expression.c_str(), &lowered));
    result.lowered_names[expression] = lowered;
  }
  return result;
}

}  // namespace gw::cuda
