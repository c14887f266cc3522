#pragma once

#include "tools/compare_results/contestant.hpp"
#include "tools/compare_results/invocation.hpp"
#include "tools/system/temporary_folder.hpp"

namespace saturate::compare {

/// Any Google Benchmark executable. Each sample is a process that runs one row.
class ShortRuns : public Contestant {
 public:
  explicit ShortRuns(Invocation invocation) : invocation_(std::move(invocation)) {}

  [[nodiscard]] Pace pace() const override { return {.discarded = 0, .least = 2, .most = 2}; }
  [[nodiscard]] std::optional<Result> sample(const std::string& name) override;

 private:
  Invocation invocation_;
  TemporaryFolder folder_;
};

}  // namespace saturate::compare
