// The CPU alone: what the others have to beat.

#include "bench/offload/cpu_sum.hpp"
#include "bench/offload/family.cuh"

namespace saturate::offload {
namespace {

template <class T>
class CpuAlone {
 public:
  CpuAlone(Link& link, std::size_t bytes) : sum_(link.team(), bytes) {}

  Sum<T> operator()(Link& /*link*/, std::span<const T> values) { return sum_.alone(values); }

 private:
  CpuSum<T> sum_;
};

const Registration registration = reduce::variant<Link, CpuAlone>({.name = "cpu",
                                                                   .role = Role::tuned,
                                                                   .gpu_share = 0,
                                                                   .link_share = 1,
                                                                   .bound = Bound::host_memory},
                                                                  family());

}  // namespace
}  // namespace saturate::offload
