// The CPU alone: what the others have to beat.

#include "bench/offload/cpu_sum.hpp"
#include "bench/offload/family.cuh"

namespace saturate::offload {
namespace {

template <class T>
class CpuAlone {
 public:
  CpuAlone(Link& link, std::size_t bytes) : sum_(link.team(), bytes) {}

  Sum<T> operator()(std::span<const T> values) { return sum_.alone(values); }

 private:
  CpuSum<T> sum_;
};

const Registration registration = reduce::variant<Link, CpuAlone>(led_by_cpu("cpu"), family());

}  // namespace
}  // namespace saturate::offload
