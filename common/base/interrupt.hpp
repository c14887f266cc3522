#pragma once

#include <atomic>
#include <exception>

namespace saturate {

/// The signal that asked for a stop, or 0. Inline, because timed loops poll it.
inline std::atomic<int> deferred_signal{0};

/// Makes SIGINT, SIGTERM, SIGHUP and SIGPIPE ask for a stop, so that finished rows can be saved.
void defer_stop_signals();

[[nodiscard]] inline bool interrupted() noexcept {
  return deferred_signal.load(std::memory_order_relaxed) != 0;
}

struct Interrupted : std::exception {};

inline void throw_if_interrupted() {
  if (interrupted()) throw Interrupted{};
}

/// Ends the process by the deferred signal, if one came: that is what stops a shell loop.
void raise_deferred_signal();

}  // namespace saturate
