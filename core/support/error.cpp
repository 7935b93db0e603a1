#include "support/error.hpp"

namespace gw {

void throw_error(gw_status status, CudaResult result, std::string_view format, std::format_args arguments) {
  throw Error(status, std::vformat(format, arguments), result);
}

}  // namespace gw
