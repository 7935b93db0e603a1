// nvcuda.dll. Gangway asks cuGetProcAddress for all but three entries, and gets a thunk for each.
#include <array>
#include <atomic>
#include <new>
#include <string_view>
#include <utility>

#include "relay.hpp"

namespace {

std::array<Entry, 256> targets;
std::atomic<size_t> used = 0;

template <size_t slot>
int64_t thunk(PARAMETERS) {
  return targets[slot](ARGUMENTS);
}

constexpr auto thunks = []<size_t... slots>(std::index_sequence<slots...>) {
  return std::array{&thunk<slots>...};
}(std::make_index_sequence<targets.size()>());

/// The driver calls back on a thread that Wine does not know, where no Windows code may run. So that thread
/// hands each callback to one of Wine's through a pipe, and waits for it.
struct Callback {
  void (*function)(Word stream, Word status, Word data);
  Word data, stream, status;
  std::array<Word, 4> done;  ///< A sem_t.
};

template <class... Args>
int64_t in_linux(const char* name, Args... arguments) {
  return reinterpret_cast<int64_t(LINUX*)(Args...)>(bridge->find(nullptr, name))(arguments...);
}

std::array<int, 2> pipe_ends;
Entry add_linux_callback;

LINUX void hand_over(Word stream, Word status, Callback* callback) {
  callback->stream = stream;
  callback->status = status;
  in_linux("write", pipe_ends[1], &callback, sizeof callback);
  while (static_cast<int>(in_linux("sem_wait", &callback->done)) != 0) continue;
  in_linux("free", callback);
}

DWORD WINAPI serve_callbacks(void*) {
  for (Callback* callback = nullptr;;) {
    if (in_linux("read", pipe_ends[0], &callback, sizeof callback) <= 0) continue;
    callback->function(callback->stream, callback->status, callback->data);
    in_linux("sem_post", &callback->done);
  }
}

int64_t add_callback(Word stream, decltype(Callback::function) function, Word data, Word flags) {
  [[maybe_unused]] static HANDLE server = [] {
    in_linux("pipe", pipe_ends.data());
    return CreateThread(nullptr, 0, serve_callbacks, nullptr, 0, nullptr);
  }();
  auto* callback =
      new (reinterpret_cast<void*>(in_linux("malloc", sizeof(Callback)))) Callback{function, data};
  in_linux("sem_init", &callback->done, 0, 0);
  return add_linux_callback(stream, reinterpret_cast<Word>(hand_over), reinterpret_cast<Word>(callback),
                            flags, 0, 0, 0, 0, 0, 0, 0, 0);
}

}  // namespace

EXPORT int64_t cuInit(PARAMETERS) { return entry("cuInit")(ARGUMENTS); }
EXPORT int64_t cuDriverGetVersion(PARAMETERS) { return entry("cuDriverGetVersion")(ARGUMENTS); }

EXPORT int cuGetProcAddress_v2(PARAMETERS) {
  const auto result = static_cast<int>(entry("cuGetProcAddress_v2")(ARGUMENTS));
  void*& found = *reinterpret_cast<void**>(b);
  if (result != 0 || !found) return result;
  if (std::string_view(reinterpret_cast<const char*>(a)) == "cuStreamAddCallback") {
    add_linux_callback = reinterpret_cast<Entry>(std::exchange(found, reinterpret_cast<void*>(add_callback)));
    return 0;
  }
  const size_t slot = used++;
  targets.at(slot) = reinterpret_cast<Entry>(found);
  found = reinterpret_cast<void*>(thunks.at(slot));
  return 0;
}
