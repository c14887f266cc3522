#pragma once

#include <span>

#include "bench/reduce/cpu/team_sum.hpp"
#include "bench/reduce/cpu/vector_sum.hpp"
#include "common/cpu/cpu.hpp"

namespace saturate::reduce {

template <class Isa, class T>
[[nodiscard]] ThreadSum<T> tuned_thread_sum(bool in_cache) {
  return in_cache ? vector_sum<Isa, near_walk, T> : vector_sum<Isa, far_walk, T>;
}

/// Our best sum on the CPU, for any instruction set.
template <class Isa, class T>
class TunedSum {
 public:
  TunedSum(Cpu& cpu, const Config& config)
      : sum_(cpu.team()),
        kernel_(tuned_thread_sum<Isa, T>(cpu.team().keeps_in_cache(config.size))) {}

  Sum<T> operator()(Cpu& /*cpu*/, std::span<const T> values) { return sum_.of(values, kernel_); }

 private:
  TeamSum<T> sum_;
  ThreadSum<T> kernel_;
};

}  // namespace saturate::reduce
