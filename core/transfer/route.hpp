#pragma once

#include "runtime/stream.hpp"
#include "transfer/side.hpp"

namespace gw {

/// Picks the way for a checked copy, orders it as gw_copy promises, and runs it.
void route(const Side& to, const Side& from, const Extent& extent, Stream* stream);

/// Runs `queue`, which puts work that uses both sides on the stream that it is given. With no
/// stream, that work follows the sides' own, and is waited for.
template <class Queue>
void submit(Context& context, const Side& to, const Side& from, Stream* chosen, Queue&& queue) {
  Stream& stream = context.or_default(chosen);
  for (const Side* side : {&to, &from}) {
    if (!chosen && side->resource) side->resource->usage.wait(&stream);
  }
  {
    const Submission submission(stream, {to.resource.get(), from.resource.get()});
    queue(stream.raw());
  }
  if (!chosen) stream.wait();
}

}  // namespace gw
