#pragma once

#include "tools/compare_results/contestant.hpp"
#include "tools/compare_results/invocation.hpp"

namespace saturate::compare {

/// Any Google Benchmark executable. Each sample is a process that runs one row.
class ShortRuns : public Contestant {
 public:
  explicit ShortRuns(Invocation invocation) : invocation_(std::move(invocation)) {}

  [[nodiscard]] Pace pace() const override { return {.discarded = 0, .least = 1, .most = 1}; }
  [[nodiscard]] std::optional<Turn> sample(const Record& listed) override;

 private:
  Invocation invocation_;
};

}  // namespace saturate::compare
