// reduce/cpu/unrolled: each of the row's threads calls this on pieces of the data.

#include <array>
#include <numeric>
#include <saturate/saturate.hpp>

namespace {

double unrolled_sum(std::span<const float> values) {
  std::array<double, 8> sums{};
  for (; values.size() >= sums.size(); values = values.subspan(sums.size())) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += values[lane];
  }
  return std::accumulate(values.begin(), values.end(), std::reduce(sums.begin(), sums.end()));
}

const saturate::SumVariant<float> variant("unrolled", unrolled_sum);

}  // namespace
