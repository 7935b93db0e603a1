#include "launch/sources.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <ranges>
#include <set>
#include <vector>

#include "platform/folders.hpp"
#include "platform/system.hpp"

namespace gw {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string, std::less<>>;

bool is_name_character(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

std::string_view first_name(std::string_view text) {
  const auto start = std::ranges::find_if(text, is_name_character);
  return {start, std::find_if_not(start, text.end(), is_name_character)};
}

/// The "blur" of "_ZN7filters4blurILi3EEEvPf".
std::string_view unmangled(std::string_view name) {
  if (!name.starts_with("_Z")) return name;
  const bool nested = name.starts_with("_ZN");
  std::string_view rest = name.substr(nested ? 3 : 2);
  do {
    if (rest.starts_with('L')) rest.remove_prefix(1);
    size_t length = 0;
    rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), length).ptr - rest.data());
    if (length == 0 || length > rest.size()) break;
    name = rest.substr(0, length);
    rest.remove_prefix(length);
  } while (nested);
  return name;
}

/// PTX declares each kernel, and a cubin has a section for each. A compressed fatbin shows none.
Names kernels_in(std::string_view image) {
  Names names;
  for (const std::string_view mark : {".entry ", ".entry\t", ".nv.constant0."}) {
    for (size_t at = 0; (at = image.find(mark, at)) != image.npos;)
      names.emplace(unmangled(first_name(image.substr(at += mark.size()))));
  }
  return names;
}

/// How many of the kernels a source seems to define: their names come after __global__, before a body.
size_t count_defined(std::string_view source, const Names& kernels) {
  Names found;
  for (size_t at = 0; (at = source.find("__global__", at)) != source.npos;) {
    const size_t end = std::min(source.find_first_of("{;", at), source.size());
    std::string_view head = source.substr(at, source.substr(end).starts_with('{') ? end - at : 0);
    for (std::string_view name; !(name = first_name(head)).empty();) {
      head.remove_prefix(name.data() + name.size() - head.data());
      const size_t next = head.find_first_not_of(" \t\r\n");
      if (next != head.npos && head[next] == '(' && kernels.contains(name)) found.emplace(name);
    }
    at = end;
  }
  return found.size();
}

std::string listed(const auto& items) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + fs::path(item).string();
  return text;
}

/// The .cu files in a folder, and below it if `deep`.
void add_sources(const fs::path& folder, bool deep, std::set<fs::path>& files) {
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    if (!deep || entry->path().filename().string().starts_with('.')) entry.disable_recursion_pending();
    std::error_code ignored;
    if (entry->path().extension() == ".cu" && entry->is_regular_file(ignored)) files.insert(entry->path());
  }
}

}  // namespace

fs::path find_source(std::string_view image, const fs::path& file, const Error& refusal) {
  std::vector<fs::path> folders;
  std::set<fs::path> files;
  if (!file.empty()) {
    fs::path beside = fs::absolute(file).replace_extension(".cu");
    if (std::error_code ignored; fs::is_regular_file(beside, ignored)) return beside;
    add_sources(folders.emplace_back(beside.parent_path()), false, files);
  }
  const std::string variable = environment("GANGWAY_SOURCE_PATH").value_or("");
  for (const auto entry : std::views::split(variable, path_list_separator)) {
    if (!entry.empty())
      add_sources(folders.emplace_back(fs::absolute(std::string(entry.begin(), entry.end()))), true, files);
  }

  // The best file defines the most kernels and, among equals, has the image's name. Copies count as one.
  const Names kernels = kernels_in(image);
  std::pair<size_t, bool> best;
  std::map<std::string, fs::path> by_text;
  for (const fs::path& source : files) {
    std::string text = read_whole_file(source).value_or("");
    const std::pair score(count_defined(text, kernels), source.stem() == file.stem());
    if (score < best || score == decltype(best){}) continue;
    if (std::exchange(best, score) < score) by_text.clear();
    by_text.emplace(std::move(text), source);
  }
  if (by_text.size() == 1) return by_text.begin()->second;

  std::vector<fs::path> rivals;
  rivals.reserve(by_text.size());
  for (const auto& [text, source] : by_text) rivals.push_back(source);
  if (!rivals.empty())
    fail(refusal.status(), refusal.result(),
         "{}. Several files could be its source: {}. Narrow GANGWAY_SOURCE_PATH", refusal.what(),
         listed(rivals));
  fail(refusal.status(), refusal.result(),
       "{}. Gangway looked for {}a .cu file with its kernels ({}) in {}. List its source's folder in "
       "GANGWAY_SOURCE_PATH",
       refusal.what(), file.empty() ? "" : file.stem().string() + ".cu and for ",
       kernels.empty() ? "it shows no names" : listed(kernels),
       folders.empty() ? "no folder" : listed(folders));
}

}  // namespace gw
