#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "common/analysis/offload/measured.hpp"
#include "common/analysis/offload/model.hpp"

namespace saturate::advisor {

struct Question {
  Speeds hardware;  // what was stated, and else what was measured
  Speeds stated;
  Measured measured;
  std::optional<double> intensity;
  std::optional<std::size_t> size;
};

[[nodiscard]] std::string advice_as_text(const Question& question);
[[nodiscard]] std::string advice_as_json(const Question& question);

}  // namespace saturate::advisor
