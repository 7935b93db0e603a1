#pragma once

#include "transfer/operand.hpp"

namespace gw {

/// The resident arrays at the ends of one copy or fill, if any. They take part as in a launch: through
/// their device sides, and locked until the work has been submitted.
class ResidentEnds {
 public:
  ResidentEnds(Resident* destination, Resident* source);

  /// Brings them to the device, and points their operands, which hold offsets, at them.
  void bind(Operand& to, Operand& from, Stream* stream);
  void note_write(const Stream* stream);

 private:
  void bind_one(Resident& resident, Operand& operand, Stream* stream);
  const Resident::Lock& lock_of(const Resident& resident) const;

  Resident* destination_;
  Resident* source_;
  Resident::Lock destination_lock_;
  Resident::Lock source_lock_;
};

}  // namespace gw
