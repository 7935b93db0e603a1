// Calls a function once with each bad value of each parameter, and once with none.
#pragma once

#include <cstring>
#include <deque>
#include <set>

#include "common.hpp"

namespace support {

struct BadValue {
  uint64_t value;
  std::string named;  ///< What the message must mention.
  gw_status status = GW_ERROR_INVALID_ARGUMENT;
};

struct Parameter {
  uint64_t good;
  std::vector<BadValue> bad;
  bool gives_handle = false;
};

class Sweep {
 public:
  template <auto function>
  void check(const char* name, const std::vector<Parameter>& parameters) {
    run(name, parameters, [](const uint64_t* values) { return invoke(function, values); });
  }

  /// Every exported function that `check` has not seen.
  std::set<std::string> missing() const;

  /// A handle that must be of its kind. For one of `any_kind`, or an optional one, fewer values are bad.
  Parameter handle(const char* name, gw_handle good) const;
  Parameter optional(const char* name, gw_handle good = 0) const;
  Parameter any_kind(const char* name, gw_handle good) const;

  static Parameter choice(const char* name, int32_t good);
  static Parameter flags(const char* name, uint32_t good = 0);
  static Parameter count(const char* name, uint64_t good, gw_status status = GW_ERROR_OUT_OF_RANGE);
  static Parameter address(const char* name, const void* good);

  Parameter output(const char* name);
  Parameter new_handle(const char* name);

  /// A descriptor, to read or to fill. Each of `fields` pairs an offset with what may stand there.
  struct Field {
    size_t offset;
    size_t size;
    Parameter values;
  };
  template <class T>
  Parameter descriptor(const char* name, T good = {}, const std::vector<Field>& fields = {}) {
    good.struct_size = sizeof good;
    std::vector<Field> all = fields;
    all.push_back(
        {0,
         8,
         {0, {{0, name}, {16, name}, {sizeof good + 4, name}, {sizeof good + 8, name}, {GW_ALL, name}}}});
    const struct {
      T known;
      uint64_t unknown_member;
    } followed{good, 1};
    return structure(name, &followed, sizeof followed, all);
  }
  Parameter structure(const char* name, const void* good, size_t size, const std::vector<Field>& fields);

 private:
  template <class T>
  static T convert(uint64_t value) {
    if constexpr (std::is_pointer_v<T>) {
      return reinterpret_cast<T>(value);
    } else {
      return static_cast<T>(value);
    }
  }

  template <class... Types>
  static gw_status invoke(gw_status (*function)(Types...), [[maybe_unused]] const uint64_t* values) {
    return [&]<size_t... index>(std::index_sequence<index...>) {
      return function(convert<Types>(values[index])...);
    }(std::index_sequence_for<Types...>{});
  }

  void run(const char* name, const std::vector<Parameter>& parameters, gw_status (*call)(const uint64_t*));
  uint64_t keep(Bytes bytes);

  std::deque<Bytes> storage_;
  std::set<std::string> seen_;
  Handle event_ = make(gw_event_create, 0, 0);
  Handle stream_ = make_stream();
};

}  // namespace support
