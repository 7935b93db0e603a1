#include "transfer/resident_ends.hpp"

namespace gw {

ResidentEnds::ResidentEnds(Resident* destination, Resident* source)
    : destination_(destination), source_(source) {
  // In the order of their addresses, as a launch does, so that no two calls can wait for each other.
  const bool source_first = std::less{}(source, destination);
  if (source && source_first) source_lock_ = source->lock();
  if (destination) destination_lock_ = destination->lock();
  if (source && !source_first && source != destination) source_lock_ = source->lock();
}

void ResidentEnds::bind(Operand& to, Operand& from, Stream* stream) {
  if (source_) bind_one(*source_, from, stream);
  if (!destination_) return;
  bind_one(*destination_, to, stream);
  destination_->mark_all(destination_lock_);
}

void ResidentEnds::note_write(const Stream* stream) {
  if (destination_) destination_->device_written(destination_lock_, stream);
}

void ResidentEnds::bind_one(Resident& resident, Operand& operand, Stream* stream) {
  const bool on_stream = stream && &stream->context == &resident.context;
  Slice slice = resident.prepare_device(lock_of(resident), on_stream ? stream : nullptr);

  Place place = slice.place().moved({operand.place.address});
  place.pitch = operand.place.pitch;
  place.rows = operand.place.rows;
  operand = {.space = place.on_host() ? Space::pinned : Space::device,
             .place = place,
             .resource = std::move(slice.block),
             .resident = &resident};
}

const Resident::Lock& ResidentEnds::lock_of(const Resident& resident) const {
  return &resident == destination_ ? destination_lock_ : source_lock_;
}

}  // namespace gw
