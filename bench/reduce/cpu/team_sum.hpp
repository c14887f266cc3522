#pragma once

#include <span>
#include <utility>
#include <vector>

#include "bench/reduce/sum.hpp"
#include "common/base/element_type.hpp"
#include "common/runtime/cpu/team.hpp"

namespace saturate::reduce {

/// A sum on the calling thread.
template <class T>
using ThreadSum = Sum<T> (*)(std::span<const T>);

/// The best that this CPU can run, for data in its caches or else in DRAM.
[[nodiscard]] ByType<ThreadSum>::Every best_thread_sums(bool in_cache);

/// One running sum for each member of a team.
template <class T>
class TeamSum {
 public:
  explicit TeamSum(Team& team) : team_(team), sums_(static_cast<std::size_t>(team.size())) {}

  void add(int member, Sum<T> sum) { sums_[static_cast<std::size_t>(member)].value += sum; }

  /// Gives the total and starts again from zero.
  [[nodiscard]] Sum<T> take_total() {
    Sum<T> total{};
    for (auto& sum : sums_) total += std::exchange(sum.value, Sum<T>{});
    return total;
  }

  /// The total of `kernel` over the pieces that the team shares out.
  template <class Kernel>
  [[nodiscard]] Sum<T> of(std::span<const T> values, const Kernel& kernel) {
    if (team_.size() == 1) return kernel(values);
    team_.for_each_piece(values.size_bytes(), [this, values, &kernel](int member, Range piece) {
      add(member, kernel(piece.of(values)));
    });
    return take_total();
  }

 private:
  Team& team_;
  std::vector<Padded<Sum<T>>> sums_;
};

}  // namespace saturate::reduce
