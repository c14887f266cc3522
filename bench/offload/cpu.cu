// The CPU alone: what the others have to beat.

#include "bench/offload/cpu_sum.hpp"
#include "bench/offload/family.cuh"

namespace saturate::offload {
namespace {

template <class T>
class CpuAlone {
 public:
  CpuAlone(Link& link, const Config& config) : sum_(link.team(), config.size) {}

  Sum<T> operator()(Link& /*link*/, std::span<const T> values) { return sum_.alone(values); }

 private:
  CpuSum<T> sum_;
};

const Registration registration = reduce::variant<Link, CpuAlone>(
    {.name = "cpu", .gpu_share = 0, .link_share = 1, .bound = Bound::host_memory}, family);

}  // namespace
}  // namespace saturate::offload
