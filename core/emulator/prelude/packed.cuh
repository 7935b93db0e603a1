// Arithmetic on the two halves or four bytes of a word.

namespace gangway_kernel {

template <class Part>
int part(u32 word, int index) {
  return static_cast<Part>(word >> 8 * sizeof(Part) * index);
}

/// What becomes of the result of each part.
enum Packing { wrapped, saturated, summed };

template <class Part, Packing packing, class Operation>
u32 each_part(u32 x, u32 y, Operation operation) {
  constexpr int bits = 8 * sizeof(Part);
  u32 word = 0;
  for (int i = 0; i < 32 / bits; ++i) {
    int result = operation(part<Part>(x, i), part<Part>(y, i));
    if (packing == saturated) result = saturate<Part, float>(result);
    word += packing == summed ? result : (result & ((1U << bits) - 1)) << bits * i;
  }
  return word;
}

/// Adds to `sum` the products of the parts of x with the bytes of y from `first` on.
template <class Part, class Byte>
u32 dot(u32 x, u32 y, int first, u32 sum) {
  for (int i = 0; i < 4 / int{sizeof(Part)}; ++i) sum += part<Part>(x, i) * part<Byte>(y, first + i);
  return sum;
}

}  // namespace gangway_kernel

// A function of one operand has no use for y.
#define GANGWAY_PACKED_AS(name, Part, packing, result)                                                     \
  template <class Later = Part>                                                                            \
  unsigned name(unsigned x, unsigned y = 0) {                                                              \
    return gangway_kernel::each_part<Later, gangway_kernel::packing>(x, y,                                 \
                                                                     [](int a, int b) { return result; }); \
  }
#define GANGWAY_PACKED(name, sign, packing, result)            \
  GANGWAY_PACKED_AS(__v##name##2, sign short, packing, result) \
  GANGWAY_PACKED_AS(__v##name##4, sign char, packing, result)
#define GANGWAY_PACKED_SIGNS(name, suffix, packing, result) \
  GANGWAY_PACKED(name##s##suffix, signed, packing, result)  \
  GANGWAY_PACKED(name##u##suffix, unsigned, packing, result)
#define GANGWAY_PACKED_ORDER(name, symbol)                  \
  GANGWAY_PACKED_SIGNS(cmp##name, , wrapped, -(a symbol b)) \
  GANGWAY_PACKED_SIGNS(set##name, , wrapped, a symbol b)
GANGWAY_PACKED(abs, signed, wrapped, abs(a))
GANGWAY_PACKED(absss, signed, saturated, abs(a))
GANGWAY_PACKED(neg, signed, wrapped, -a)
GANGWAY_PACKED(negss, signed, saturated, -a)
GANGWAY_PACKED(add, signed, wrapped, a + b)
GANGWAY_PACKED(sub, signed, wrapped, a - b)
GANGWAY_PACKED(haddu, unsigned, wrapped, (a + b) / 2)
GANGWAY_PACKED(cmpeq, signed, wrapped, -(a == b))
GANGWAY_PACKED(cmpne, signed, wrapped, -(a != b))
GANGWAY_PACKED(seteq, signed, wrapped, a == b)
GANGWAY_PACKED(setne, signed, wrapped, a != b)
GANGWAY_PACKED_SIGNS(add, s, saturated, a + b)
GANGWAY_PACKED_SIGNS(sub, s, saturated, a - b)
GANGWAY_PACKED_SIGNS(avg, , wrapped, (a + b + (a + b >= 0)) >> 1)
GANGWAY_PACKED_SIGNS(absdiff, , wrapped, abs(a - b))
GANGWAY_PACKED_SIGNS(sad, , summed, abs(a - b))
GANGWAY_PACKED_SIGNS(min, , wrapped, min(a, b))
GANGWAY_PACKED_SIGNS(max, , wrapped, max(a, b))
GANGWAY_PACKED_ORDER(lt, <)
GANGWAY_PACKED_ORDER(le, <=)
GANGWAY_PACKED_ORDER(gt, >)
GANGWAY_PACKED_ORDER(ge, >=)

// The steps of dynamic programming, on one word or on its two halves.
#define GANGWAY_STEP(T, name, parameters, ...) \
  template <class = void>                      \
  T __vi##name parameters {                    \
    return __VA_ARGS__;                        \
  }
#define GANGWAY_STEPS_OF(op, type, T, pick, sum)                      \
  GANGWAY_STEP(T, op##3_##type, (T a, T b, T c), pick(pick(a, b), c)) \
  GANGWAY_STEP(T, add##op##_##type, (T a, T b, T c), pick(sum, c))
#define GANGWAY_RELU(op, type, T, larger, pick)                                                 \
  GANGWAY_STEP(T, op##_##type##_relu, (T a, T b), larger(pick(a, b), 0))                        \
  GANGWAY_STEP(T, op##3_##type##_relu, (T a, T b, T c), larger(__vi##op##3_##type(a, b, c), 0)) \
  GANGWAY_STEP(T, add##op##_##type##_relu, (T a, T b, T c), larger(__viadd##op##_##type(a, b, c), 0))
#define GANGWAY_STEPS(op, sign, T)                                                               \
  GANGWAY_STEPS_OF(op, sign##32, T, op, a + b)                                                   \
  GANGWAY_STEPS_OF(op, sign##16x2, unsigned, __v##op##sign##2, __vadd2(a, b))                    \
  GANGWAY_STEP(T, b##op##_##sign##32, (T a, T b, bool* first), *first = op(a, b) == a, op(a, b)) \
  template <class = void>                                                                        \
  unsigned __vib##op##_##sign##16x2(unsigned a, unsigned b, bool* first_high, bool* first_low) { \
    const unsigned picked = __v##op##sign##2(a, b);                                              \
    *first_high = (picked ^ a) >> 16 == 0, *first_low = (picked ^ a) << 16 == 0;                 \
    return picked;                                                                               \
  }
GANGWAY_STEPS(max, s, int)
GANGWAY_STEPS(min, s, int)
GANGWAY_STEPS(max, u, unsigned)
GANGWAY_STEPS(min, u, unsigned)
GANGWAY_RELU(max, s32, int, max, max)
GANGWAY_RELU(min, s32, int, max, min)
GANGWAY_RELU(max, s16x2, unsigned, __vmaxs2, __vmaxs2)
GANGWAY_RELU(min, s16x2, unsigned, __vmaxs2, __vmins2)

// Templates, so that a program's own fallback for older GPUs takes precedence.
#define GANGWAY_DOT_OF(name, sign, Part, first, X, Y)                                                       \
  template <class Later = sign Part>                                                                        \
  sign name(X x, Y y, sign sum) {                                                                           \
    using gangway_abi::bit_cast;                                                                            \
    return gangway_kernel::dot<Later, sign char>(bit_cast<unsigned>(x), bit_cast<unsigned>(y), first, sum); \
  }
#define GANGWAY_DOT(name, Part, first, Parts)                     \
  GANGWAY_DOT_OF(name, signed, Part, first, int, int)             \
  GANGWAY_DOT_OF(name, unsigned, Part, first, unsigned, unsigned) \
  GANGWAY_DOT_OF(name, signed, Part, first, Parts, char4)         \
  GANGWAY_DOT_OF(name, unsigned, Part, first, u##Parts, uchar4)
GANGWAY_DOT(__dp4a, char, 0, char4)
GANGWAY_DOT(__dp2a_lo, short, 0, short2)
GANGWAY_DOT(__dp2a_hi, short, 2, short2)
