#pragma once

#include <cstddef>
#include <optional>

#include "common/record/record.hpp"

namespace saturate::compare {

struct Turn {
  Record record;
  /// The share of its time that it is known to have waited for a CPU that other programs held.
  /// Nothing if the side cannot tell.
  std::optional<double> waited;
};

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

  /// Of a row that this side has listed. A crash or a timeout gives an error row. Nothing if the
  /// executable skips the row.
  [[nodiscard]] virtual std::optional<Turn> sample(const Record& listed) = 0;

  /// Has the row of the last sample checked again. Gives the error, if there is one.
  [[nodiscard]] virtual std::optional<std::string> check_again() { return std::nullopt; }
};

}  // namespace saturate::compare
