#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/harness/row.hpp"
#include "common/harness/sweep.hpp"

namespace saturate {

using Findings = std::vector<std::string>;

/// Measures a row afresh and gives its rate; nothing if that fails or is interrupted.
using MeasureAgain = std::function<std::optional<double>(const Row&)>;

/// What a sweep's rows add up to, in a few sentences.
[[nodiscard]] Findings findings(Sweep sweep, std::span<const Row> rows,
                                const MeasureAgain& measure_again = {});

[[nodiscard]] Findings size_findings(std::span<const Row> rows);
[[nodiscard]] Findings thread_findings(std::span<const Row> rows);
[[nodiscard]] Findings numa_findings(std::span<const Row> rows);
[[nodiscard]] Findings odd_findings(std::span<const Row> rows, const MeasureAgain& measure_again);
[[nodiscard]] Findings intensity_findings(std::span<const Row> rows);

}  // namespace saturate
