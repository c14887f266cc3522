#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <string_view>
#include <utility>

#include "common/base/error.hpp"

namespace saturate {

/// Owns a file descriptor.
class Descriptor {
 public:
  /// Takes what a system call returned, and throws UsageError if that failed to open `what`.
  Descriptor(int number, std::string_view what) : number_(number) {
    if (number < 0) throw UsageError("cannot open {}: {}", what, std::strerror(errno));
  }
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

}  // namespace saturate
