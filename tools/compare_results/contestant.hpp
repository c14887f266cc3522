#pragma once

#include <string>

#include "tools/results/result.hpp"

namespace saturate::compare {

/// One side of a paired comparison. It is idle except within `sample`.
class Contestant {
 public:
  /// How many samples of a row to take in one round.
  struct Pace {
    std::size_t discarded;
    std::size_t least;
    std::size_t most;
  };

  Contestant() = default;
  Contestant(const Contestant&) = delete;
  Contestant& operator=(const Contestant&) = delete;
  virtual ~Contestant() = default;

  [[nodiscard]] virtual Pace pace() const = 0;

  /// Samples after this come from a fresh process, with memory and addresses of its own.
  virtual void begin_round() {}

  /// A crash or a timeout gives an error row. Nothing if the executable skips the row.
  [[nodiscard]] virtual std::optional<Result> sample(const std::string& name) = 0;
};

}  // namespace saturate::compare
