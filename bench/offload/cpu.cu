// The CPU alone: what the others have to beat.

#include "bench/offload/cpu_sum.hpp"
#include "bench/offload/family.cuh"

namespace saturate::offload {
namespace {

template <class T>
struct CpuAlone : CpuSum<T> {
  CpuAlone(Link& link, std::size_t bytes) : CpuSum<T>(link.team(), bytes) {}
};

const Registration registration = variant<CpuAlone>(led_by_cpu("cpu"));

}  // namespace
}  // namespace saturate::offload
