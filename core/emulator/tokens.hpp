// Preprocessed C++ as tokens, and the little of its grammar that the translator needs.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gw::emulator {

using Words = std::initializer_list<std::string_view>;

struct Token {
  std::string_view text;
  std::string_view file;
  unsigned line = 0;
  bool system = false;  ///< From the prelude or a standard header.

  bool is_name() const;
  bool is_literal() const;
  bool operator==(std::string_view other) const { return text == other; }
  bool among(Words others) const;
};

/// One of the names that a declaration declares. Its members are positions of tokens.
struct Declarator {
  size_t name = 0;
  size_t name_end = 0;
  size_t end = 0;  ///< Its comma or semicolon.
  bool initialized = false;
};

/// Any position may be asked for: one past the end has an empty token.
class Tokens {
 public:
  explicit Tokens(std::string_view text);

  size_t size() const { return tokens_.size(); }
  const Token& at(size_t i) const;

  /// The bracket that closes the one at `open`, or `open` if that is no bracket.
  size_t closing(size_t open) const;
  /// The first of `wanted` that is in no further brackets, or else `size()`.
  size_t find(size_t i, Words wanted) const;
  /// The tokens of a range, joined on one line.
  std::string join(size_t first, size_t end) const;

  /// Where the declaration that holds `i` starts. It may define a class before `i`.
  size_t declaration_start(size_t i) const;
  /// Where a function's parameters open, from anywhere before its name.
  size_t parameters_start(size_t i) const;
  /// Where the name before `end` starts, with its scopes and template arguments.
  size_t name_start(size_t end) const;
  /// The variables that are declared from `i` to the semicolon. None if it is a function.
  std::vector<Declarator> variables(size_t i) const;

 private:
  size_t statement_start(size_t i) const;
  size_t past_attributes(size_t i) const;
  size_t past_template_arguments(size_t i) const;
  bool opens_class(size_t brace) const;
  std::optional<Declarator> declarator(size_t i) const;

  std::vector<Token> tokens_;
};

}  // namespace gw::emulator
