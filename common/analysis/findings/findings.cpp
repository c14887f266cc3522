#include "common/analysis/findings/findings.hpp"

namespace saturate {

Findings findings(Sweep sweep, std::span<const Row> rows, const MeasureAgain& measure_again) {
  switch (sweep) {
    case Sweep::size:
      return size_findings(rows);
    case Sweep::threads:
      return thread_findings(rows);
    case Sweep::numa:
      return numa_findings(rows);
    case Sweep::odd:
      return odd_findings(rows, measure_again);
    case Sweep::intensity:
      return intensity_findings(rows);
    case Sweep::none:
      break;
  }
  return {};
}

}  // namespace saturate
