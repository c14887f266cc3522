#include "common/base/interrupt.hpp"

#include <csignal>
#include <initializer_list>

namespace saturate {

void defer_stop_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    const auto previous = std::signal(number, [](int received) { deferred_signal = received; });
    // nohup ignores SIGHUP so that the run outlives its terminal.
    if (number == SIGHUP && previous == SIG_IGN) std::signal(number, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // the write then fails, and is reported like a full disk
}

void raise_deferred_signal() {
  if (const int number = deferred_signal; number != 0) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
}

}  // namespace saturate
