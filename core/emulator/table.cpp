#include "emulator/table.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <set>
#include <utility>

#include "emulator/text.hpp"

namespace gw::emulator {
namespace {

std::string_view take_word(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line.remove_prefix(word.size());
  return word;
}

uint64_t take_number(std::string_view& line) {
  const std::string_view word = take_word(line);
  uint64_t number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return number;
}

/// With its quotes and escapes. A file's name may follow its folder's.
std::string_view last_string(std::string_view line) {
  std::string_view last = "\"\"";
  for (size_t open = 0; (open = line.find('"')) != line.npos;) {
    last = line.substr(open, literal_length(line.substr(open)));
    line.remove_prefix(open + last.size());
  }
  return last;
}

/// Each line has a function, its bytes and a remark, between tabs.
uint64_t largest_frame(std::string_view stack_usage) {
  uint64_t largest = 0;
  while (!stack_usage.empty()) {
    std::string_view line = take_line(stack_usage);
    line = line.substr(0, line.rfind('\t'));
    line.remove_prefix(line.rfind('\t') + 1);
    largest = std::max(largest, take_number(line));
  }
  return largest;
}

/// GCC and Clang spell the few things that this reads alike, for every system and processor.
class TableWriter {
 public:
  void read(std::string_view line) {
    const size_t start = text_.size();
    text_.append(line) += '\n';
    // MinGW's GCC leaves its own mark in the assembler name of a thread-local variable.
    if (const size_t at = line.find("__emutls_v.*"); at != line.npos)
      text_.erase(start + line.find('*', at), 1);
    const bool indented = line.starts_with('\t') || line.starts_with(' ');
    const std::string_view word = take_word(line);
    if (const std::string_view label = std::exchange(symbol_label_, {}); !label.empty())
      add_symbol(label, word == ".quad" || word == ".xword" ? take_word(line) : "");

    if (word == ".file") {
      add_file(line);
    } else if (word == ".loc") {
      const Place place{take_number(line), take_number(line), take_number(line)};
      in_images_ = place.file == images_file_;
      // A built-in function that is inlined keeps the line that called it.
      if (place.line > 0 && (!built_in_.contains(place.file) || !in_users_line())) place_ = place;
    } else if (!indented && word.ends_with(':') && !word.starts_with('.')) {
      place_ = {};
      has_guards_ |= word.find("_ZGV") != word.npos;
      if (word.find(symbol_prefix) != word.npos) symbol_label_ = word.substr(0, word.size() - 1);
    } else if ((word.starts_with("call") || word == "bl") && line.find("__tsan_") != line.npos) {
      // Leaving a function needs no check, and a surface's reads have their own.
      if (line.find("__tsan_func_exit") != line.npos || (in_images_ && line.find("__tsan_read") != line.npos))
        text_.resize(start);
      else if (place_.line > 0)
        add_site();
    } else {
      has_guards_ |= line.find("__tls_guard") != line.npos;
    }
  }

  /// In the layout of gangway_abi::Table.
  std::string finish(uint64_t frame_bytes) {
    return std::move(text_) +
           std::format(
               ".data\n.balign 8\n.globl {0}\n{0}: .quad {1}, {2}, .Lgangway_symbols, {3}, "
               ".Lgangway_sites, {4}, gangway_host\n.Lgangway_symbols:\n{5}.Lgangway_sites:\n{6}{7}",
               table_symbol, frame_bytes, int{has_guards_}, symbol_count_, site_count_, symbols_, sites_,
               strings_);
  }

 private:
  struct Place {
    uint64_t file = 0, line = 0, column = 0;
  };

  bool in_users_line() const { return place_.line > 0 && !built_in_.contains(place_.file); }

  void add_file(std::string_view line) {
    const uint64_t number = take_number(line);
    if (number == 0 || !files_.insert(number).second) return;
    if (line.find(built_in_folder) != line.npos) built_in_.insert(number);
    if (built_in_.contains(number) && line.find("images.cuh") != line.npos) images_file_ = number;
    strings_ += std::format(".Lgangway_file{}: .asciz {}\n", number, last_string(line));
  }

  void add_symbol(std::string_view label, std::string_view target) {
    symbols_ += std::format(".quad {0}, .Lgangway_label{1}, .Lgangway_target{1}\n", label, symbol_count_);
    strings_ += std::format(".Lgangway_label{0}: .asciz \"{1}\"\n.Lgangway_target{0}: .asciz \"{2}\"\n",
                            symbol_count_++, label, target);
  }

  void add_site() {
    text_ += std::format(".Lgangway_site{}:\n", site_count_);
    sites_ += std::format(".long .Lgangway_site{} - .\n.long .Lgangway_file{} - .\n.long {}, {}\n",
                          site_count_++, place_.file, place_.line, place_.column);
  }

  std::string text_, symbols_, sites_, strings_;
  size_t symbol_count_ = 0;
  size_t site_count_ = 0;
  std::set<uint64_t> files_, built_in_;
  uint64_t images_file_ = UINT64_MAX;
  bool in_images_ = false;
  Place place_;
  std::string_view symbol_label_;  ///< Set for one line: the next is the symbol's first member.
  bool has_guards_ = false;
};

}  // namespace

std::string with_table(std::string_view assembly, std::string_view stack_usage) {
  TableWriter writer;
  while (!assembly.empty()) writer.read(take_line(assembly));
  return writer.finish(largest_frame(stack_usage));
}

}  // namespace gw::emulator
