#pragma once

#include <cstddef>
#include <optional>

#include "tools/compare_results/contestant.hpp"
#include "tools/compare_results/invocation.hpp"

namespace saturate::compare {

/// A build of saturate. One process serves a whole round, and is stopped between its samples.
class TurnTaker : public Contestant {
 public:
  explicit TurnTaker(Invocation invocation) : invocation_(std::move(invocation)) {}

  /// The --size that an executable suggests, if it speaks our version of the turn protocol.
  [[nodiscard]] static std::optional<std::size_t> greet(const Invocation& invocation);

  [[nodiscard]] Pace pace() const override { return {.discarded = 1, .least = 4, .most = 40}; }
  void begin_round() override { process_.reset(); }
  [[nodiscard]] std::optional<Turn> sample(const Record& listed) override;
  [[nodiscard]] std::optional<std::string> check_again() override;

 private:
  [[nodiscard]] std::string answer_to(const std::string& request);

  Invocation invocation_;
  std::optional<Process> process_;
  bool checks_again_ = false;
};

}  // namespace saturate::compare
