#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/harness/group.hpp"
#include "common/harness/options.hpp"
#include "common/harness/row.hpp"
#include "common/machine/counters.hpp"

namespace saturate {

/// Checks and times rows with Google Benchmark, which no other file includes.
class Runner {
 public:
  using OnStart = std::function<void(const std::string& row_name)>;

  Runner(const Machine& machine, Timing timing);

  /// The group's rows, less those that an interrupt cut short. Their buffers exist only meanwhile.
  [[nodiscard]] std::vector<Row> measure(const Group& group, const OnStart& on_start = {});

  /// Null unless the timing asks for them.
  [[nodiscard]] const Counters* counters() const { return counters_ ? &*counters_ : nullptr; }

  /// Google Benchmark's own JSON, with its usual context and no rows.
  [[nodiscard]] static std::string empty_report();

 private:
  const Machine& machine_;
  Timing timing_;
  std::optional<Counters> counters_;
  Nvml nvml_;
  std::string gpu_lost_in_;  // the row after which no GPU can be used
};

}  // namespace saturate
