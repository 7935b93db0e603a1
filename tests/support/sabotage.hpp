// Runs scenarios with their Nth operation of some kind failing, for every N.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/checks.hpp"

namespace support {

/// Makes one kind of operation fail.
class Saboteur {
 public:
  virtual ~Saboteur() = default;

  /// Called first in each new process. The operation counted `ordinal` is to fail; 0 is none.
  virtual void prepare(int64_t ordinal) = 0;
  /// Operations count only while this is on, which is inside Gangway's calls.
  virtual void arm(bool on) = 0;
  virtual bool struck() const = 0;
  /// Whether a call may answer the failure with this status.
  virtual bool explains(gw_status status) const = 0;
  /// How much Gangway holds when all is disposed. It must not exceed that of a run with no failure.
  virtual int64_t residue() = 0;
};

/// Each run has a new process, so that what Gangway sets up on first use fails too. A call that
/// fails is made again and must then work, unless the device is lost. The caller has not used Gangway.
void fail_each_operation(Saboteur& saboteur, bool with_kernels = true);

}  // namespace support
