// Makes compiled code describe itself, so that no object file format needs a reader.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gw::emulator {

/// The one symbol that leads to all else: a gangway_abi::Table.
inline constexpr const char* table_symbol = "gangway_table";

/// Every gangway_abi::Symbol is a variable whose name has this prefix.
inline constexpr std::string_view symbol_prefix = "gangway_symbol_";

/// The folder of the built-in headers, by which a file's name shows that it is not the user's.
inline constexpr std::string_view built_in_folder = "gangway-include";

/// Adds the table to the compiler's assembly text, which has what C++ cannot say: the mangled names, and the
/// source line of each check. `stack_usage` is what -fstack-usage wrote.
std::string with_table(std::string_view assembly, std::string_view stack_usage);

}  // namespace gw::emulator
