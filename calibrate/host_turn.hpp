#pragma once

namespace hetcast {

/// Holds off other measurements by hetcast on this host, of any user, while it lives. Its
/// constructor waits for them, and says so on stderr.
class HostTurn {
 public:
  HostTurn();
  HostTurn(const HostTurn&) = delete;
  HostTurn& operator=(const HostTurn&) = delete;
  ~HostTurn();

 private:
  int socket_;
};

}  // namespace hetcast
