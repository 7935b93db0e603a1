#include "platform/locale.hpp"

#include <clocale>

namespace gw {

ThreadLocaleGuard::ThreadLocaleGuard() : saved_(uselocale(nullptr)) {}
ThreadLocaleGuard::~ThreadLocaleGuard() { uselocale(static_cast<locale_t>(saved_)); }

}  // namespace gw
