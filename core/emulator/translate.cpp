#include "emulator/translate.hpp"

#include <format>
#include <map>
#include <optional>
#include <set>

#include "emulator/table.hpp"
#include "emulator/tokens.hpp"

namespace gw::emulator {
namespace {

/// `rest` has the members that follow the kind.
std::string define_symbol(std::string_view id, std::string_view address, std::string_view kind,
                          std::string_view rest) {
  return std::format(
      " __attribute__((used)) static const ::gangway_abi::Symbol {}{} ="
      " {{(const volatile void*){}, ::gangway_abi::Symbol::{}, {}}};",
      symbol_prefix, id, address, kind, rest);
}

std::string define_entry(std::string_view id, std::string_view address, std::string_view kind,
                         size_t number) {
  return define_symbol(id, std::format("::gangway_kernel::constant<({})>", address), kind,
                       std::format("{}, &::gangway_kernel::entry<({})>", number, address));
}

/// Reads only as much of the grammar as it must. What it cannot follow, it leaves for the compiler to refuse.
class Translator : Tokens {
 public:
  explicit Translator(std::string_view text) : Tokens(text), text_(text) {}

  Translation run() {
    for (size_t i = 0; i < size(); ++i) visit(i);
    for (const auto& [name, declarations] : external_) {
      if (!defined_.contains(name)) define_external(declarations);
    }

    size_t copied = 0;
    for (const auto& [index, replacement] : edits_) {
      if (index >= size()) break;
      result_.text.append(text_, copied, offset(index) - copied).append(replacement);
      copied = offset(index) + at(index).text.size();
    }
    result_.text.append(text_, copied);
    return std::move(result_);
  }

 private:
  void visit(size_t i) {
    const Token& token = at(i);
    if (token == "{") return enter_scope(i);
    if (token == "}" && scopes_.size() > 1) return scopes_.pop_back();
    if (token == "__global__") return kernel(i);
    if (token == "__shared__") return shared(i);
    if (token.among({"__device__", "__constant__", "__managed__"})) return global(i);
    if (token == "__launch_bounds__") return erase(i, closing(i + 1));
    if (token == "__noinline__" && !at(i - 1).among({"(", ",", "::"})) edit(i) = "__attribute__((noinline))";
    if (token.system) return;
    if (token.among({"asm", "__asm", "__asm__"})) assembly(i);
    if (token == "<" && text_.substr(offset(i)).starts_with("<<<") && at(i - 1) != "operator")
      refuse(i, "a launch from a kernel (<<<...>>>)");
    result_.uses_volatile |= token.among({"volatile", "__volatile__"});
  }

  void enter_scope(size_t brace) {
    std::optional<std::string> scope = scopes_.back();
    if (scope && !(at(brace - 2) == "extern" && at(brace - 1).is_literal())) {
      size_t keyword = declaration_start(brace);
      keyword += at(keyword) == "inline";
      scope =
          at(keyword) == "namespace" ? std::optional(*scope + join(keyword + 1, brace) + "::") : std::nullopt;
    }
    scopes_.push_back(std::move(scope));
  }

  void kernel(size_t marker) {
    const size_t open = parameters_start(marker);
    if (at(open) != "(") return;
    edit(marker).clear();
    const size_t close = closing(open), body = find(close + 1, {"{", ";"}), start = declaration_start(marker);
    if (body >= size()) return;
    const bool defined = at(body) == "{";

    bool instantiation = false, generic = false;
    for (size_t i = start; i < body; ++i) {
      if (at(i) == "template" && i < marker) {
        instantiation = at(i + 1) != "<";
        generic = !instantiation && at(i + 2) != ">";
      }
      if (at(i) == "__launch_bounds__" && defined)
        edit(body) += define_symbol(next_id(), "0", "launch_bounds",
                                    "::gangway_kernel::first_bound" + join(i + 1, closing(i + 1) + 1));
    }
    // A template's kernels come from explicit instantiations and name expressions.
    const size_t end = defined ? closing(body) : body;
    if (generic || !(defined || instantiation)) return;
    // The cast picks one of several overloads.
    edit(end) += define_entry(
        next_id(),
        std::format("static_cast<void (*)({})>(&{})", parameters(open, close), join(name_start(open), open)),
        "kernel", 0);
  }

  /// A marker of a function, a lambda, or variables that the host can find.
  void global(size_t marker) {
    edit(marker).clear();
    const size_t start = declaration_start(marker);
    if (!scopes_.back() || start == last_declaration_) return;
    last_declaration_ = start;
    size_t i = start;
    for (; i < marker; i = closing(i) + 1) {
      const bool generic = at(i) == "template" && at(i + 1) == "<" && at(i + 2) != ">";
      if (generic || at(i).among({"=", "typedef", "using"})) return;
    }
    if (i != marker) return;

    for (const Declarator& variable : variables(marker)) {
      if (find(start, {"__shared__", ";"}) < variable.name) return;
      const std::string name = scopes_.back().value_or("") + name_of(variable);
      if (!variable.initialized && find(start, {"extern", ";"}) < variable.name) {
        external_[name].push_back(variable);
      } else {
        defined_.insert(name);
        edit(find(variable.end, {";"})) += list_variable(variable);
      }
    }
  }

  /// As in NVRTC, a variable that is declared extern and never defined exists all the same.
  void define_external(const std::vector<Declarator>& declarations) {
    const Declarator& last = declarations.back();
    if (at(last.name_end) == "[" && at(last.name_end + 1) == "]") return;
    // The compiler would take a constant's zeros for its value, whatever the host wrote.
    for (const Declarator& declared : declarations) {
      const size_t start = declaration_start(declared.name), constant = find(start, {"const", ";"});
      if (constant < declared.name && find(start, {"*", "(", ";"}) > constant &&
          find(constant, {"*", ";"}) > declared.name)
        edit(constant).clear();
    }
    edit(find(last.end, {";"})) +=
        std::format(" decltype({0}) {0}{{}};", name_of(last)) + list_variable(last);
  }

  /// Since the address escapes, the compiler cannot fold a variable that only the host writes.
  std::string list_variable(const Declarator& variable) {
    return define_symbol(next_id(), std::format("__builtin_addressof({})", name_of(variable)), "variable",
                         std::format("sizeof({})", name_of(variable)));
  }

  void shared(size_t marker) {
    const size_t start = declaration_start(marker), end = find(marker, {";"});
    const bool dynamic = find(start, {"extern", ";"}) < end;
    for (size_t i = start; i < end; i = closing(i) + 1) {
      if (at(i).among({"extern", "static"})) erase(i, i + at(i + 1).is_literal());
    }
    // In a function, a dynamic array is a plain reference, which takes no static shared memory.
    edit(marker) = !dynamic ? "static thread_local" : scopes_.back() ? "extern __thread" : "";
    if (at(start) == "template") return refuse(marker, "a __shared__ variable template");

    for (const Declarator& variable : variables(marker)) {
      if (dynamic)
        alias_dynamic_shared(variable);
      else
        list_shared(variable, end);
    }
  }

  void list_shared(const Declarator& variable, size_t semicolon) {
    const std::string id = next_id(), name = name_of(variable);
    // A gap keeps an overrun from landing in the next variable. An anonymous union can have none.
    if (at(variable.end - 1) != "}")
      edit(variable.end).insert(0, std::format(", *gangway_gap_{}[16] __attribute__((used))", id));
    edit(semicolon) +=
        std::format(
            " struct gangway_place_{0} {{ __attribute__((no_sanitize(\"thread\"),"
            " disable_sanitizer_instrumentation))"
            " static const volatile void* locate() {{ return __builtin_addressof({1}); }} }};",
            id, name) +
        define_symbol(id, "0", at(variable.name).system ? "built_in" : "shared",
                      std::format("sizeof({0}), nullptr, \"{0}\", gangway_place_{1}::locate", name, id));
  }

  /// Each `name[]` stands for the block's one area of dynamic shared memory.
  void alias_dynamic_shared(const Declarator& variable) {
    result_.uses_dynamic_shared = true;
    size_t bound = variable.name_end;
    if (at(bound) != "[" || at(bound + 1) != "]")
      return refuse(variable.name, "an extern __shared__ variable that is not an array of unknown size");
    if (scopes_.back()) {
      while (at(bound) == "[") bound = closing(bound) + 1;
      edit(bound - 1) += " __asm__(\"gangway_dynamic_shared\")";
      return;
    }
    edit(variable.name) = std::format("(&{})", name_of(variable));
    edit(variable.end)
        .insert(0, std::format(" = reinterpret_cast<decltype({})>(*::gangway_kernel::dynamic_area())",
                               name_of(variable)));
  }

  /// An empty asm statement is only a compiler barrier, which works on the host too. Any other is refused.
  void assembly(size_t keyword) {
    const size_t open = find(keyword, {"("});
    if (at(open + 1) != "\"\"" || !at(open + 2).among({":", "::", ")"})) refuse(keyword, "inline PTX (asm)");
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

  std::string name_of(const Declarator& variable) const { return join(variable.name, variable.name_end); }
  std::string next_id() { return std::to_string(symbols_++); }
  size_t offset(size_t i) const { return at(i).text.data() - text_.data(); }
  std::string& edit(size_t i) { return edits_.try_emplace(i, at(i).text).first->second; }

  void erase(size_t first, size_t last) {
    for (size_t i = first; i <= last; ++i) edit(i).clear();
  }

  void refuse(size_t i, std::string_view what) {
    result_.log +=
        std::format("{}:{}: error: {} is not supported on the host device\n", at(i).file, at(i).line, what);
    result_.refused = true;
  }

  std::string_view text_;
  std::map<size_t, std::string> edits_;  ///< What replaces a token.
  Translation result_;
  unsigned symbols_ = 0;
  /// Each is a namespace's qualified name, or none in a function or a class.
  std::vector<std::optional<std::string>> scopes_{""};
  size_t last_declaration_ = SIZE_MAX;  ///< One may have several markers.
  std::map<std::string, std::vector<Declarator>> external_;
  std::set<std::string> defined_;
};

}  // namespace

Translation translate(std::string_view preprocessed) { return Translator(preprocessed).run(); }

std::string define_expression(size_t index, std::string_view expression) {
  return define_entry(std::format("expression_{}", index), expression, "expression", index);
}

}  // namespace gw::emulator
