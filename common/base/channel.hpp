#pragma once

#include <optional>
#include <string>

namespace saturate {

/// Lines of text over a stream socket that belongs to the caller.
class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}

  /// Line breaks within `line` become spaces. If the other end is gone, `receive` will tell.
  void send(std::string line) const;

  /// Waits for a line. Nothing once the other end is gone.
  [[nodiscard]] std::optional<std::string> receive() const;

 private:
  int socket_;
};

}  // namespace saturate
