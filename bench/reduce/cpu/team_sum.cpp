#include "bench/reduce/cpu/team_sum.hpp"

#include <numeric>

#include "bench/reduce/cpu/vector_sum.hpp"

namespace saturate::reduce {
namespace {

template <class Isa, class T>
ThreadSum<T> thread_sum(bool in_cache) {
  if (in_cache) return vector_sum<Isa, near_walk, T>;
  return gains_from_prefetch() ? vector_sum<Isa, prefetched_read_walk, T>
                               : vector_sum<Isa, far_walk, T>;
}

template <class T>
ThreadSum<T> best_thread_sum(bool in_cache) {
  if (WideIsa::missing().empty()) return thread_sum<WideIsa, T>(in_cache);
  if (NarrowIsa::missing().empty()) return thread_sum<NarrowIsa, T>(in_cache);
  return [](std::span<const T> values) {
    return std::accumulate(values.begin(), values.end(), Sum<T>{});
  };
}

}  // namespace

ByType<ThreadSum>::Every best_thread_sums(bool in_cache) {
  ByType<ThreadSum>::Every sums;
  for_each_type([&]<class T>(ElementType<T>) {
    std::get<ThreadSum<T>>(sums) = best_thread_sum<T>(in_cache);
  });
  return sums;
}

}  // namespace saturate::reduce
