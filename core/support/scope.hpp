#pragma once

#include <exception>
#include <utility>

namespace gw {

/// Runs an action when its scope is left by an exception.
template <class Action>
class OnFailure {
 public:
  explicit OnFailure(Action action) : action_(std::move(action)) {}
  OnFailure(const OnFailure&) = delete;
  ~OnFailure() {
    if (std::uncaught_exceptions() > exceptions_) action_();
  }

 private:
  Action action_;
  int exceptions_ = std::uncaught_exceptions();
};

/// For clean-up, whose failure must not hide the first error or fail a disposal.
template <class Action>
bool attempt(Action&& action) noexcept {
  try {
    std::forward<Action>(action)();
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace gw
