// Buffers to and from .npy files.
#pragma once

#include "exchange/element.hpp"
#include "memory/buffer.hpp"

namespace gw {

void save_npy(const std::shared_ptr<Buffer>& buffer, const ElementType& type, const std::string& path);
std::shared_ptr<Buffer> load_npy(Context& context, const ElementType& type, const std::string& path);

}  // namespace gw
