#include "exchange/npy_format.hpp"

#include <bit>
#include <charconv>
#include <cstring>
#include <optional>

#include "support/arithmetic.hpp"

namespace gw {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "\x93NUMPY";
// Only a structured type, which is refused anyway, needs a longer header.
constexpr uint64_t max_header_bytes = uint64_t{1} << 20;

/// A file's text, made fit for a message.
std::string printable(std::string_view text) {
  std::string shown(text.substr(0, 32));
  std::ranges::replace_if(shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  return shown;
}

std::string type_code(const ElementType& type) { return std::format("{}{}", type.kind, type.size); }

/// The type that NumPy makes of a `descr` with no byte order, or null.
const ElementType* type_named(std::string_view name) {
  // Its one-letter codes and its names for C's types. Like NumPy, this takes `long` to be the machine's.
  constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"b1", " ? bool_ "},
       {"i1", " b byte "},
       {"u1", " B ubyte "},
       {"i2", " h short "},
       {"u2", " H ushort "},
       {"i4", " i intc "},
       {"u4", " I uintc "},
       {sizeof(long) == 8 ? "i8" : "i4", " l long "},
       {sizeof(long) == 8 ? "u8" : "u4", " L ulong "},
       {"i8", " q p n longlong intp int int_ "},
       {"u8", " Q P N ulonglong uintp uint "},
       {"f2", " e half "},
       {"f4", " f single "},
       {"f8", " d double float "},
       {"c8", " F csingle "},
       {"c16", " D cdouble complex "}});
  const std::string word = std::format(" {} ", name);
  for (const auto& [code, others] : spellings) {
    if (name.find(' ') == name.npos && others.find(word) != others.npos) name = code;
  }
  const auto* found = std::ranges::find_if(element_types, [&](const ElementType& type) {
    return type.element != GW_ELEMENT_BFLOAT16 && (name == type.name || name == type_code(type));
  });
  return found == element_types.end() ? nullptr : found;
}

struct Dictionary {
  std::optional<std::string_view> descr;
  std::optional<bool> fortran_order;
  std::optional<std::vector<uint64_t>> shape;
};

/// Reads the Python literal that a header holds.
class DictionaryParser {
 public:
  DictionaryParser(std::string_view name, std::string_view text) : name_(name), rest_(text) {}

  Dictionary parse() {
    Dictionary dictionary;
    sequence("{", "}", [&] {
      const std::string_view key = string();
      expect(":");
      if (key == "descr") {
        if (accept("[")) fail(GW_ERROR_BAD_FILE, "{} holds a structured type, which is not supported", name_);
        dictionary.descr = string();
      } else if (key == "fortran_order") {
        dictionary.fortran_order = boolean();
      } else if (key == "shape") {
        dictionary.shape = shape();
      } else {
        fail(GW_ERROR_BAD_FILE, "the header of {} has the unknown key '{}'", name_, printable(key));
      }
    });
    return dictionary;
  }

 private:
  [[noreturn]] void expected(std::string_view what) const {
    fail(GW_ERROR_BAD_FILE, "the header of {} is damaged: expected {} at \"{}\"", name_, what,
         printable(rest_));
  }

  void skip_space() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

  bool accept(std::string_view token) {
    skip_space();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) expected(token);
  }

  void sequence(std::string_view open, std::string_view close, const std::function<void()>& item) {
    expect(open);
    while (!accept(close)) {
      item();
      if (!accept(",")) return expect(close);
    }
  }

  std::string_view string() {
    const char quote = accept("'") ? '\'' : accept("\"") ? '"' : '\0';
    const size_t end = rest_.find(quote);
    if (quote == '\0' || end == std::string_view::npos) expected("a string");
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return text;
  }

  bool boolean() {
    if (accept("True")) return true;
    if (!accept("False")) expected("True or False");
    return false;
  }

  std::vector<uint64_t> shape() {
    std::vector<uint64_t> extents;
    sequence("(", ")", [&] {
      if (extents.size() == max_rank) fail(GW_ERROR_BAD_FILE, "{} has more than {} axes", name_, max_rank);
      skip_space();
      const auto [end, error] =
          std::from_chars(rest_.data(), rest_.data() + rest_.size(), extents.emplace_back());
      if (error != std::errc{}) expected("an extent below 2^64");
      rest_.remove_prefix(static_cast<size_t>(end - rest_.data()));
      accept("L");  // Python 2 ended its long integers with an L.
    });
    return extents;
  }

  std::string_view name_;
  std::string_view rest_;
};

/// Visits the elements of a Fortran-order array in C order.
class Transposer {
 public:
  Transposer(std::span<const uint64_t> shape, uint64_t element_size) : element_size_(element_size) {
    uint64_t stride = element_size;
    for (const uint64_t extent : shape) {
      if (extent > 1) axes_.push_back({extent, stride});
      stride *= extent;
    }
    std::ranges::reverse(axes_);
  }

  void gather_next(std::span<const std::byte> stored, std::span<std::byte> out) {
    for (size_t at = 0; at < out.size(); at += element_size_) {
      std::memcpy(&out[at], &stored[offset_], element_size_);
      for (Axis& axis : axes_) {
        offset_ += axis.stride;
        if (++axis.index < axis.extent) break;
        offset_ -= axis.extent * axis.stride;
        axis.index = 0;
      }
    }
  }

 private:
  struct Axis {
    uint64_t extent, stride, index = 0;
  };

  std::vector<Axis> axes_;
  uint64_t element_size_;
  uint64_t offset_ = 0;
};

void swap_byte_order(std::span<std::byte> bytes, const ElementType& type) {
  const uint64_t word = type.kind == 'c' ? type.size / 2 : type.size;
  for (size_t at = 0; at < bytes.size(); at += word) std::ranges::reverse(bytes.subspan(at, word));
}

}  // namespace

std::string shape_text(const NpyShape& shape) {
  std::string text;
  for (const uint64_t extent : shape) text += std::format("{}{}", text.empty() ? "" : ", ", extent);
  return std::format("({}{})", text, shape.size() == 1 ? "," : "");
}

uint64_t element_count(const NpyShape& shape) {
  uint64_t count = std::ranges::count(shape, 0) > 0 ? 0 : 1;
  for (const uint64_t extent : shape) count = capped_product(count, extent);
  return count;
}

std::string npy_header(const ElementType& type, const NpyShape& shape) {
  constexpr size_t prefix_size = 10;
  std::string text = std::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': {}, }}",
                                 type.size == 1 ? '|' : '<', type_code(type), shape_text(shape));
  // Aligned as NumPy's are.
  text.resize(round_up(prefix_size + text.size() + 1, 64) - prefix_size - 1, ' ');
  text += '\n';
  std::string header(magic);
  header += {1, 0, static_cast<char>(text.size()), static_cast<char>(text.size() >> 8U)};
  return header + text;
}

NpyReader::NpyReader(std::string name, uint64_t file_size, Source source, const ElementType* wanted)
    : name_(std::move(name)), source_(std::move(source)) {
  const std::string text = read_dictionary(file_size);
  const auto [descr, fortran_order, shape] = DictionaryParser(name_, text).parse();
  if (!descr || !fortran_order || !shape) {
    fail(GW_ERROR_BAD_FILE, "the header of {} lacks one of descr, fortran_order and shape", name_);
  }
  shape_ = *shape;
  stored_slices_ = shape_.empty() ? 1 : shape_[0];
  transposed_ = *fortran_order && shape_.size() > 1;
  swapped_ = descr->starts_with('>');
  type_ = type_named(descr->substr(descr->find_first_of("<>|=") == 0 ? 1 : 0));
  if (!type_ || (wanted && wanted->element != type_->element)) {
    fail(GW_ERROR_BAD_FILE, "{} holds elements of type {}, not {}", name_,
         type_ ? std::string(type_->name) : std::format("'{}'", printable(*descr)),
         wanted ? wanted->name : "numbers that Gangway has");
  }
  check_size(file_size);
}

std::string NpyReader::read_dictionary(uint64_t file_size) {
  const auto next = [&](uint64_t size) {
    if (size > file_size - data_offset_) {
      fail(GW_ERROR_BAD_FILE, "{} is truncated: its {} bytes end inside the header", name_, file_size);
    }
    std::string text(size, '\0');
    source_(data_offset_, std::as_writable_bytes(std::span(text)));
    data_offset_ += size;
    return text;
  };
  const std::string start = next(std::min<uint64_t>(magic.size(), file_size));
  if (start.starts_with("PK")) fail(GW_ERROR_BAD_FILE, "{} is a zip or .npz archive, not a .npy file", name_);
  if (!magic.starts_with(start)) fail(GW_ERROR_BAD_FILE, "{} is not a .npy file", name_);

  const std::string version = next(2);
  const unsigned major = static_cast<uint8_t>(version[0]), minor = static_cast<uint8_t>(version[1]);
  if (major < 1 || major > 3 || minor != 0) {
    fail(GW_ERROR_BAD_FILE, "{} has format version {}.{}; 1.0, 2.0 and 3.0 are known", name_, major, minor);
  }
  const std::string length_bytes = next(major == 1 ? 2 : 4);
  uint32_t length = 0;
  std::memcpy(&length, length_bytes.data(), length_bytes.size());
  if (length > max_header_bytes) {
    fail(GW_ERROR_BAD_FILE, "{} claims a header of {} bytes; the limit is {}", name_, length,
         max_header_bytes);
  }
  return next(length);
}

void NpyReader::check_size(uint64_t file_size) const {
  const uint64_t bytes = capped_product(count(), type_->size);
  if (bytes == too_large) fail(GW_ERROR_BAD_FILE, "the shape of {} overflows 64 bits", name_);
  if (bytes > file_size - data_offset_) {
    fail(GW_ERROR_BAD_FILE, "{} is truncated: {} elements need {} bytes, and {} follow the header", name_,
         count(), bytes, file_size - data_offset_);
  }
}

void NpyReader::select(uint64_t first, uint64_t count) {
  if (first > stored_slices_ || (count != UINT64_MAX && count > stored_slices_ - first)) {
    fail(GW_ERROR_OUT_OF_RANGE, "first {} and count {} reach past the {} slices of {}", first,
         count == UINT64_MAX ? "all" : std::to_string(count), stored_slices_, name_);
  }
  count = std::min(count, stored_slices_ - first);
  if (count == stored_slices_) return;
  data_offset_ += first * type_->size * (transposed_ ? 1 : this->count() / stored_slices_);
  shape_.resize(std::max<size_t>(shape_.size(), 1));
  shape_[0] = count;
}

// The first index varies fastest there, so each run of the file holds one element of every slice.
std::vector<std::byte> NpyReader::read_fortran_slices() const {
  const uint64_t wanted = shape_[0] * type_->size;
  const uint64_t run = stored_slices_ * type_->size;
  const uint64_t runs = count() / shape_[0];
  const uint64_t runs_a_read = std::max<uint64_t>(npy_chunk_bytes / run, 1);
  std::vector<std::byte> kept(runs * wanted);
  std::vector<std::byte> chunk;
  for (uint64_t done = 0; done < runs; done += runs_a_read) {
    const uint64_t now = std::min(runs_a_read, runs - done);
    chunk.resize((now - 1) * run + wanted);
    source_(data_offset_ + done * run, chunk);
    for (uint64_t index = 0; index < now; ++index)
      std::memcpy(&kept[(done + index) * wanted], &chunk[index * run], wanted);
  }
  return kept;
}

void NpyReader::read_next(std::span<std::byte> bytes) {
  if (bytes.empty()) return;
  if (transposed_ && !gather_) {
    gather_ = [stored = read_fortran_slices(), transposer = Transposer(shape_, type_->size)](
                  std::span<std::byte> out) mutable { transposer.gather_next(stored, out); };
  }
  if (transposed_) {
    gather_(bytes);
  } else {
    source_(data_offset_, bytes);
    data_offset_ += bytes.size();
  }
  if (swapped_) swap_byte_order(bytes, *type_);
}

std::vector<std::byte> decode_npy(std::span<const std::byte> file, gw_element element) {
  const auto source = [&](uint64_t offset, std::span<std::byte> bytes) {
    std::ranges::copy(file.subspan(offset, bytes.size()), bytes.begin());
  };
  NpyReader reader("the data", file.size(), source, &element_type(element));
  std::vector<std::byte> elements(reader.count() * reader.type().size);
  reader.read_next(elements);
  return elements;
}

}  // namespace gw
