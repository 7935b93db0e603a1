#include "emulator/tokens.hpp"

#include <algorithm>
#include <charconv>
#include <format>

#include "emulator/text.hpp"

namespace gw::emulator {
namespace {

constexpr size_t npos = std::string_view::npos;

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
         (c & 0x80);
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

}  // namespace

bool Token::is_name() const { return !text.empty() && is_word_character(text[0]) && !is_literal(); }

bool Token::is_literal() const {
  return text.find_first_of("0123456789'\"") == 0 || among({"true", "false", "nullptr"});
}

bool Token::among(Words others) const { return std::ranges::find(others, text) != others.end(); }

Tokens::Tokens(std::string_view text) {
  Token place;
  while (!text.empty()) {
    const size_t length = text[0] == '#' ? std::min(text.find('\n'), text.size()) : token_length(text);
    place.text = text.substr(0, length);
    text.remove_prefix(length);
    if (place.text[0] == '#')
      follow_directive(place.text, place);
    else if (!place.among({" ", "\t", "\r", "\n"}))
      tokens_.push_back(place);
    place.line += std::ranges::count(place.text, '\n');
  }
}

const Token& Tokens::at(size_t i) const {
  static constexpr Token none;
  return i < size() ? tokens_[i] : none;
}

size_t Tokens::closing(size_t open) const {
  int depth = 0;
  for (size_t i = open; i < size(); ++i) {
    depth += at(i).among({"(", "[", "{"}) - at(i).among({")", "]", "}"});
    if (depth <= 0) return i;
  }
  return size();
}

size_t Tokens::find(size_t i, Words wanted) const {
  while (i < size() && !at(i).among(wanted)) i = closing(i) + 1;
  return std::min(i, size());
}

std::string Tokens::join(size_t first, size_t end) const {
  std::string joined;
  for (size_t i = first; i < end; ++i) {
    if (i > first && at(i - 1).text.end() != at(i).text.begin()) joined += ' ';
    joined += at(i).text;
  }
  return joined;
}

size_t Tokens::statement_start(size_t i) const {
  while (i > 0 && !at(i - 1).among({";", "{", "}"})) --i;
  return i;
}

size_t Tokens::declaration_start(size_t i) const {
  const size_t start = statement_start(i);
  if (at(start - 1) != "}") return start;
  size_t open = start - 1;
  for (int depth = 1; depth > 0 && open > 0;) --open, depth += (at(open) == "}") - (at(open) == "{");
  return opens_class(open) ? statement_start(open) : start;
}

bool Tokens::opens_class(size_t brace) const {
  bool keyword = false;
  for (size_t i = past_attributes(statement_start(brace)); i < brace; i = past_attributes(i + 1)) {
    if (at(i).among({"(", "="})) return false;
    keyword |= at(i).among({"struct", "union", "class", "enum"});
  }
  return keyword;
}

/// decltype(...) counts as one, since it too has brackets that declare nothing.
size_t Tokens::past_attributes(size_t i) const {
  while (true) {
    if (at(i).among({"__attribute__", "__launch_bounds__", "alignas", "decltype"}))
      i = closing(i + 1) + 1;
    else if (at(i) == "[" && at(i + 1) == "[")
      i = closing(i) + 1;
    else
      return i;
  }
}

/// Gives `i` itself unless template arguments open there.
size_t Tokens::past_template_arguments(size_t i) const {
  if (at(i) != "<") return i;
  int angles = 0;
  for (size_t next = i; next < size() && !at(next).among({";", "="}); next = closing(next) + 1) {
    angles += (at(next) == "<") - (at(next) == ">");
    if (angles == 0) return next + 1;
  }
  return i;
}

size_t Tokens::parameters_start(size_t i) const {
  while (i < size() && !at(i).among({"(", ";", "{"}))
    i = past_attributes(past_template_arguments(closing(i) + 1));
  return i;
}

size_t Tokens::name_start(size_t end) const {
  size_t i = end - 1;
  for (int angles = 0; i > 0 && (angles > 0 || at(i) == ">"); --i) angles += (at(i) == ">") - (at(i) == "<");
  while (at(i - 1) == "::" && at(i - 2).is_name() && at(i - 2) != "void") i -= 2;
  return i;
}

/// The name is the last word before a bound, an initializer or the end, or inside "(*...)".
std::optional<Declarator> Tokens::declarator(size_t i) const {
  Declarator one;
  size_t outermost = npos;
  bool in_class_head = false;  // Until a variable's name shows that the class is only being named.
  for (; (i = past_attributes(i)) < size(); ++i) {
    const Token& token = at(i);
    if (token.among({"operator", "typedef", "using"})) return std::nullopt;
    if (token.among({"struct", "union", "class", "enum"})) {
      in_class_head = true;
      one = {};
    } else if (in_class_head && token.among({":", "{"})) {
      i = closing(find(i, {"{"}));
      in_class_head = false;
    } else if (token == "(" && at(i + 1).among({"*", "&"})) {
      outermost = std::min(outermost, i);
    } else if (token == "(" && !at(i + 1).is_literal() && at(i + 1) != "-") {
      return std::nullopt;
    } else if (token.among({"(", ")", "[", "=", "{", ",", ";"})) {
      break;
    } else if (token.is_name()) {
      const bool names_class = in_class_head && (one.name == 0 || at(i - 1) == "::");
      one.name = i;
      i = past_template_arguments(i + 1) - 1;
      one.name_end = names_class ? 0 : i + 1;
      in_class_head = names_class;
    }
  }
  one.initialized = at(i) == "(";
  for (i = std::min(i, outermost); i < size() && !at(i).among({",", ";"});
       i = past_template_arguments(closing(i) + 1))
    one.initialized |= at(i).among({"=", "{"});
  if (i >= size()) return std::nullopt;
  one.end = i;
  if (one.name_end > 0) one.name = name_start(one.name_end);
  return one;
}

std::vector<Declarator> Tokens::variables(size_t i) const {
  std::vector<Declarator> found;
  // The members of an anonymous union are variables.
  if (const size_t close = closing(i + 2); at(i + 1) == "union" && at(i + 2) == "{" && at(close + 1) == ";") {
    for (size_t member = i + 3; member < close; member = find(member, {";"}) + 1) {
      for (Declarator inner : variables(member)) inner.end = close + 1, found.push_back(inner);
    }
    return found;
  }
  for (std::optional<Declarator> one; (one = declarator(i)); i = one->end + 1) {
    if (one->name_end > 0) found.push_back(*one);
    if (at(one->end) == ";") return found;
  }
  return {};
}

}  // namespace gw::emulator
