#include "platform/locale.hpp"

namespace gw {

// Windows has no uselocale, whose setting is the one that libraries lose.
ThreadLocaleGuard::ThreadLocaleGuard() : saved_(nullptr) {}
ThreadLocaleGuard::~ThreadLocaleGuard() = default;

}  // namespace gw
