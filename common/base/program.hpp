#pragma once

#include <exception>
#include <functional>
#include <string>
#include <vector>

#include "common/base/error.hpp"
#include "common/base/interrupt.hpp"
#include "common/base/terminal.hpp"

namespace saturate {

/// The whole of a `main`: it turns what `program` throws into one message and an exit status.
inline int run_program(int argc, char** argv,
                       const std::function<ExitStatus(const std::vector<std::string>&)>& program) {
  ExitStatus status = exit_usage;
  try {
    status = program({argv + 1, argv + argc});
  } catch (const UsageError& error) {
    say(error.what());
  } catch (const Interrupted&) {
    show_progress("");
  } catch (const std::exception& error) {
    say(error.what());
    status = exit_failed;
  }
  raise_deferred_signal();
  return status;
}

}  // namespace saturate
