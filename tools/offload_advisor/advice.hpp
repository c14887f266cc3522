#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "tools/offload_advisor/measured.hpp"
#include "tools/offload_advisor/model.hpp"

namespace saturate::advisor {

struct Question {
  Hardware hardware;  // what was stated, and else what was measured
  Hardware stated;
  Measured measured;
  std::optional<double> intensity;
  std::optional<std::size_t> size;
};

[[nodiscard]] std::string advice_as_text(const Question& question);
[[nodiscard]] std::string advice_as_json(const Question& question);

}  // namespace saturate::advisor
