// reduce/cpu/avx2, as it runs far past the caches, with a real slowdown: it reads PLANTED_PERCENT
// of its data twice.

#include <cstdlib>

#include "bench/reduce/cpu/tuned_sum.hpp"
#include "common/base/flags.hpp"

namespace saturate::reduce {
namespace {

template <Walk How>
struct Planted {
  template <class T>
  class Kernel {
   public:
    Kernel(Cpu& cpu, std::size_t bytes) : sum_(cpu) {
      const char* const text = std::getenv("PLANTED_PERCENT");
      const double percent = parse_number(text == nullptr ? "0" : text, 0.0, 100.0);
      extra_ = static_cast<std::size_t>(static_cast<double>(bytes) * percent / 100) / sizeof(T);
    }

    Sum<T> operator()(std::span<const T> values) {
      const Sum<T> sum = sum_(values);
      // The start, which has left the caches by now.
      [[maybe_unused]] const volatile Sum<T> wasted = sum_(values.first(extra_));
      return sum;
    }

   private:
    typename SumOfPieces<NarrowIsa, How>::template Kernel<T> sum_;
    std::size_t extra_;
  };
};

const Variant avx2{.name = NarrowIsa::name, .missing = NarrowIsa::missing};
const Registration registration = gains_from_prefetch()
                                      ? variant<Cpu, Planted<prefetched_read_walk>::Kernel>(avx2)
                                      : variant<Cpu, Planted<far_walk>::Kernel>(avx2);

}  // namespace
}  // namespace saturate::reduce
