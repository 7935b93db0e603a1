#pragma once

#include "exchange/element.hpp"
#include "transfer/copy.hpp"

namespace gw {

/// A fill whose pattern holds numbers of `type`, which are converted to an array's format; see
/// gw_fill_numbers.
void fill_numbers(const Endpoint& destination, const Box& box, const ElementType& type,
                  std::span<const std::byte> pattern, Stream* stream);

}  // namespace gw
