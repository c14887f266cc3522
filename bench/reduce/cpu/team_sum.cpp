#include "bench/reduce/cpu/team_sum.hpp"

#include <numeric>

#include "bench/reduce/cpu/tuned_sum.hpp"

namespace saturate::reduce {

template <class T>
ThreadSum<T> best_thread_sum(bool in_cache) {
  if (Avx512::missing().empty()) return tuned_thread_sum<Avx512, T>(in_cache);
  if (Avx2::missing().empty()) return tuned_thread_sum<Avx2, T>(in_cache);
  return [](std::span<const T> values) {
    return std::accumulate(values.begin(), values.end(), Sum<T>{});
  };
}

template ThreadSum<float> best_thread_sum<float>(bool);
template ThreadSum<double> best_thread_sum<double>(bool);
template ThreadSum<std::int32_t> best_thread_sum<std::int32_t>(bool);

}  // namespace saturate::reduce
