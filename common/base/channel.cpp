#include "common/base/channel.hpp"

#include <sys/socket.h>

#include <algorithm>

namespace saturate {

void Channel::send(std::string line) const {
  std::ranges::replace(line, '\n', ' ');
  line += '\n';
  ::send(socket_, line.data(), line.size(), MSG_NOSIGNAL);
}

std::optional<std::string> Channel::receive() const {
  std::string line;
  // A byte at a time, so that nothing waits in a buffer where poll cannot see it.
  for (char c = 0; recv(socket_, &c, 1, 0) == 1; line += c) {
    if (c == '\n') return line;
  }
  return std::nullopt;
}

}  // namespace saturate
