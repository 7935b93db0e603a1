// What only POSIX has.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "../common.hpp"
#include "support/process.hpp"

using namespace support;

TEST_CASE("fork", "[.child]") {
  const Bytes values = random_bytes(5 * MiB);
  const Handle buffer = buffer_of(values);
  const Handle stream = make_stream();
  ok(fill(object(buffer), bytes(1), values[0], stream));
  const pid_t child = fork();
  if (child == 0) {
    alarm(20);
    const gw_buffer_desc desc{.struct_size = sizeof desc, .count = 4};
    gw_buffer created = 0;
    const bool as_expected = copy(object(buffer), host(values), bytes(values.size())) != GW_OK &&
                             mentions(gw_error_get_message(), "fork") && gw_stream_wait(stream) != GW_OK &&
                             gw_buffer_create(&desc, &created) != GW_OK &&
                             gw_buffer_dispose(buffer) == GW_OK && gw_stream_dispose(stream) == GW_OK;
    std::_Exit(as_expected ? 0 : 1);
  }
  int status = -1;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK(status == 0);
  CHECK(same(download<uint8_t>(buffer), values));
}

TEST_CASE("a forked child gets an error, and its parent goes on") { run_child("fork"); }
