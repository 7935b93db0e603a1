#include "emulator/translate.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <initializer_list>
#include <map>
#include <vector>

namespace gw::emulator {
namespace {

constexpr size_t npos = std::string_view::npos;

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
         (c & 0x80);
}

struct Token {
  std::string_view text;
  std::string_view file;
  unsigned line = 0;
  bool system = false;  ///< From the prelude or a standard header.

  bool is_word() const { return !text.empty() && is_word_character(text[0]); }
  bool operator==(std::string_view other) const { return text == other; }
  bool among(std::initializer_list<std::string_view> others) const {
    return std::ranges::find(others, text) != others.end();
  }
};

size_t literal_length(std::string_view text) {
  size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

/// Words, numbers, literals and "::" are tokens, and so is each other character.
size_t token_length(std::string_view text) {
  if (text[0] == '"' || text[0] == '\'') return literal_length(text);
  if (!is_word_character(text[0])) return text.starts_with("::") ? 2 : 1;
  const bool number = text[0] >= '0' && text[0] <= '9';
  size_t end = 1;
  while (end < text.size() && (is_word_character(text[end]) || (number && text[end] == '\''))) ++end;
  if (!text.substr(end - 1).starts_with("R\"") || end > 3) return end;
  const std::string close = std::format("){}\"", text.substr(end + 1, text.find('(', end) - end - 1));
  const size_t found = text.find(close, end);
  return found == npos ? text.size() : found + close.size();
}

/// Follows a line marker: # LINE "FILE" FLAGS.
void follow_directive(std::string_view directive, Token& place) {
  const size_t open = directive.find('"'), close = directive.rfind('"');
  if (!directive.starts_with("# ") || open == npos) return;
  std::from_chars(directive.data() + 2, directive.data() + open, place.line);
  --place.line;
  place.file = directive.substr(open + 1, close - open - 1);
  place.system = directive.find('3', close) != npos;
}

std::vector<Token> tokenize(std::string_view text) {
  std::vector<Token> tokens;
  Token place;
  while (!text.empty()) {
    const size_t length = text[0] == '#' ? std::min(text.find('\n'), text.size()) : token_length(text);
    place.text = text.substr(0, length);
    text.remove_prefix(length);
    if (place.text[0] == '#')
      follow_directive(place.text, place);
    else if (!place.among({" ", "\t", "\n"}))
      tokens.push_back(place);
    place.line += std::ranges::count(place.text, '\n');
  }
  return tokens;
}

/// Reads only as much of the grammar as it must. What it cannot follow, it leaves for the compiler to refuse.
class Translator {
 public:
  explicit Translator(std::string_view text) : text_(text), tokens_(tokenize(text)) {}

  Translation run() {
    for (size_t i = 0; i < tokens_.size(); ++i) visit(i);
    if (volatile_use_ != npos && has_shared_ && !has_warp_barrier_)
      report(volatile_use_, "warning",
             "the host device does not run a warp in lockstep: threads that exchange data through volatile "
             "__shared__ memory need __syncwarp()");

    size_t copied = 0;
    for (const auto& [index, replacement] : edits_) {
      result_.text.append(text_, copied, offset(index) - copied).append(replacement);
      copied = offset(index) + at(index).text.size();
    }
    result_.text.append(text_, copied);
    return std::move(result_);
  }

 private:
  void visit(size_t i) {
    const Token& token = tokens_[i];
    if (token == "__global__") return kernel(i);
    if (token == "__shared__") return shared(i);
    if (token == "__device__") return device(i);
    if (token == "__launch_bounds__") return erase(i, closing(i + 1));
    if (token == "__noinline__" && !at(i - 1).among({"(", ",", "::"})) edit(i) = "__attribute__((noinline))";
    if (token.system) return;
    if (token.among({"asm", "__asm", "__asm__"})) assembly(i);
    if (token == "<" && text_.substr(offset(i)).starts_with("<<<") && at(i - 1) != "operator")
      refuse(i, "a launch from a kernel (<<<...>>>)");
    if (token == "volatile" && volatile_use_ == npos) volatile_use_ = i;
    has_warp_barrier_ |= token == "__syncwarp";
  }

  void kernel(size_t marker) {
    const size_t open = declarator_end(marker);
    if (at(open) != "(") return;
    edit(marker).clear();
    const size_t close = closing(open), body = find(close + 1, {"{", ";"}), start = declaration_start(marker);
    if (body >= tokens_.size()) return;
    const bool defined = at(body) == "{";

    bool instantiation = false, generic = false;
    for (size_t i = start; i < body; ++i) {
      if (at(i) == "template" && i < marker) {
        instantiation = at(i + 1) != "<";
        generic = !instantiation && at(i + 2) != ">";
      }
      if (at(i) == "__launch_bounds__" && defined)
        edit(body) = std::format("{{ __attribute__((used)) static const int {} = ({});", launch_bounds_name,
                                 join(i + 2, find(i + 2, {",", ")"})));
    }
    // A template's kernels come from explicit instantiations and name expressions.
    const size_t end = defined ? closing(body) : body;
    if (generic || !(defined || instantiation) || end >= tokens_.size()) return;
    // The cast picks one of several overloads.
    edit(end) += define_entry(
        std::format("{}{}", kernel_entry_prefix, kernels_++),
        std::format("static_cast<void (*)({})>(&{})", parameters(open, close), join(name_start(open), open)));
  }

  /// `used` keeps the compiler from folding a variable that only the host writes.
  void device(size_t marker) {
    const bool function = at(declarator_end(marker)) == "(" || at(marker - 1).among({"]", ")"});
    edit(marker) = function ? "" : "__attribute__((used))";
  }

  void shared(size_t marker) {
    has_shared_ = true;
    const size_t start = declaration_start(marker), end = find(marker, {";"});
    bool dynamic = false;
    for (size_t i = start; i < end; ++i) {
      dynamic |= at(i) == "extern";
      if (at(i).among({"extern", "static"})) edit(i).clear();
    }
    // In a function, a dynamic array is a plain reference, which takes no static shared memory.
    edit(marker) = dynamic && in_function(marker) ? "" : "static thread_local";
    if (!dynamic) return;

    // Each `name[]` becomes a reference to the block's one area of dynamic shared memory.
    for (size_t i = marker; i < end; ++i) {
      if (at(i) != "[" || at(i + 1) != "]") continue;
      edit(i - 1) = std::format("(&{})", at(i - 1).text);
      const size_t next = find(i, {",", ";"});
      if (next >= tokens_.size()) return;
      edit(next).insert(0, std::format(" = reinterpret_cast<decltype({})>(::gangway_kernel::dynamic_shared)",
                                       at(i - 1).text));
      dynamic = false;
    }
    if (dynamic) refuse(marker, "an extern __shared__ variable that is not an array of unknown size");
  }

  /// An empty asm statement is only a compiler barrier, which works on the host too. Any other is refused.
  void assembly(size_t keyword) {
    const size_t open = find(keyword, {"("});
    if (at(open + 1) != "\"\"" || !at(open + 2).among({":", "::", ")"})) refuse(keyword, "inline PTX (asm)");
  }

  const Token& at(size_t i) const {
    static constexpr Token none;
    return i < tokens_.size() ? tokens_[i] : none;
  }

  size_t offset(size_t i) const { return tokens_[i].text.data() - text_.data(); }

  /// The bracket that closes the one at `open`.
  size_t closing(size_t open) const {
    int depth = 0;
    for (size_t i = open; i < tokens_.size(); ++i) {
      depth += at(i).among({"(", "[", "{"}) - at(i).among({")", "]", "}"});
      if (depth <= 0) return i;
    }
    return tokens_.size();
  }

  /// The first of `wanted` that is in no further brackets.
  size_t find(size_t i, std::initializer_list<std::string_view> wanted) const {
    while (i < tokens_.size() && !at(i).among(wanted)) i = closing(i) + 1;
    return std::min(i, tokens_.size());
  }

  size_t declaration_start(size_t i) const {
    while (i > 0 && !at(i - 1).among({";", "{", "}"})) --i;
    return i;
  }

  bool in_function(size_t i) const {
    for (int depth = 0; i-- > 0;) {
      depth += (at(i) == "}") - (at(i) == "{");
      if (depth < 0)
        return !at(declaration_start(i)).among({"namespace", "inline", "extern"}) ||
               find(declaration_start(i), {"(", "{"}) != i;
    }
    return false;
  }

  /// Where the declared name ends: at a function's parameters, or at what follows a variable.
  size_t declarator_end(size_t i) const {
    for (int angles = 0; i < tokens_.size(); i = closing(i) + 1) {
      if (at(i).among({"__attribute__", "__launch_bounds__", "alignas", "decltype"}))
        ++i;
      else if (at(i) == "operator")
        return find(i, {"("});
      else if (at(i) == ";" || (angles == 0 && at(i).among({"(", "=", "{"})))
        break;
      angles += (at(i) == "<") - (at(i) == ">");
    }
    return i;
  }

  /// Where the name before `end` starts, with its scopes and template arguments.
  size_t name_start(size_t end) const {
    size_t i = end - 1;
    for (int angles = 0; i > 0 && (angles > 0 || at(i) == ">"); --i)
      angles += (at(i) == ">") - (at(i) == "<");
    while (at(i - 1) == "::" && at(i - 2).is_word() && at(i - 2) != "void") i -= 2;
    return i;
  }

  /// The parameter list, without its default values.
  std::string parameters(size_t open, size_t close) const {
    std::string list;
    for (size_t i = open + 1; i < close;) {
      const size_t equals = find(i, {"=", ")"});
      list += join(i, equals);
      i = find(equals, {",", ")"});
    }
    return list;
  }

  /// The tokens of a range, joined on one line.
  std::string join(size_t first, size_t end) const {
    std::string joined;
    for (size_t i = first; i < end; ++i) {
      if (i > first && at(i - 1).text.end() != at(i).text.begin()) joined += ' ';
      joined += at(i).text;
    }
    return joined;
  }

  std::string& edit(size_t i) { return edits_.try_emplace(i, at(i).text).first->second; }

  void erase(size_t first, size_t last) {
    for (size_t i = first; i <= last && i < tokens_.size(); ++i) edit(i).clear();
  }

  void report(size_t i, std::string_view severity, std::string_view message) {
    result_.log += std::format("{}:{}: {}: {}\n", at(i).file, at(i).line, severity, message);
  }

  void refuse(size_t i, std::string_view what) {
    report(i, "error", std::format("{} is not supported on the host device", what));
    result_.refused = true;
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  std::map<size_t, std::string> edits_;  ///< What replaces a token.
  Translation result_;
  unsigned kernels_ = 0;
  size_t volatile_use_ = npos;
  bool has_shared_ = false;
  bool has_warp_barrier_ = false;
};

}  // namespace

Translation translate(std::string_view preprocessed) { return Translator(preprocessed).run(); }

std::string define_entry(std::string_view symbol, std::string_view address) {
  return std::format(
      " extern \"C\" __attribute__((used)) const ::gangway_abi::Entry {0} ="
      " ::gangway_kernel::describe<({1})>({1});",
      symbol, address);
}

}  // namespace gw::emulator
