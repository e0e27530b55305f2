#include "calibrate/host_turn.hpp"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>

#include "model/error.hpp"

namespace hetcast {

// An abstract socket's name needs no writable folder, is not shared through a network file system,
// and is free again however its owner ends. Nothing listens on it.
HostTurn::HostTurn() : socket_(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  constexpr int most_seconds = 600;
  const sockaddr_un name{AF_UNIX, "\0hetcast is measuring"};
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): as bind requires
  const auto* address = reinterpret_cast<const sockaddr*>(&name);
  for (int second = 0; ::bind(socket_, address, sizeof name) != 0 && errno == EADDRINUSE;
       ++second) {
    if (second == 0)
      fmt::print(stderr, "hetcast: waiting for another hetcast that is measuring this host\n");
    if (second == most_seconds) {
      ::close(socket_);
      fail("another hetcast has measured this host for {} s; stop it, or try again later", second);
    }
    ::sleep(1);
  }
}

HostTurn::~HostTurn() { ::close(socket_); }

}  // namespace hetcast
