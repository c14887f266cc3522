#pragma once

#include <span>
#include <utility>
#include <vector>

#include "bench/reduce/cpu/vector_sum.hpp"
#include "common/cpu/cpu.hpp"

namespace saturate::reduce {

/// One running sum for each member of a team.
template <class T>
class MemberSums {
 public:
  explicit MemberSums(const Team& team) : sums_(static_cast<std::size_t>(team.size())) {}

  template <class Isa, Walk How>
  void add(int member, std::span<const T> values) {
    sums_[static_cast<std::size_t>(member)].value +=
        Isa::run([values]() SATURATE_INLINE { return vector_sum<Isa, How>(values); });
  }

  /// Gives the total and starts again from zero.
  [[nodiscard]] Sum<T> take_total() {
    Sum<T> total{};
    for (auto& sum : sums_) total += std::exchange(sum.value, Sum<T>{});
    return total;
  }

 private:
  std::vector<Padded<Sum<T>>> sums_;
};

/// Our best sum on the CPU, for any instruction set.
template <class Isa, class T>
class TunedSum {
 public:
  TunedSum(Cpu& cpu, std::size_t count)
      : sums_(cpu.team()), nearby_(cpu.stays_in_cache(count * sizeof(T))) {}

  Sum<T> operator()(Cpu& cpu, std::span<const T> values) {
    cpu.team().for_each_piece(values.size_bytes(), [&](int member, Range piece) {
      if (nearby_) {
        sums_.template add<Isa, near_walk>(member, piece.of(values));
      } else {
        sums_.template add<Isa, far_walk>(member, piece.of(values));
      }
    });
    return sums_.take_total();
  }

 private:
  MemberSums<T> sums_;
  bool nearby_;
};

}  // namespace saturate::reduce
