// cub::DeviceReduce::ArgMax, with its scratch space allocated once and the same way back to the
// host as our own kernel has.

#include <cub/device/device_reduce.cuh>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "bench/argmax/family.hpp"
#include "common/runtime/cuda/libraries.cuh"
#include "common/runtime/cuda/mailbox.cuh"

namespace saturate::argmax {
namespace {

#if CUB_VERSION >= 200800
using Index = std::int64_t;
#else
using Index = int;
#endif

template <class T>
class Cub {
 public:
  explicit Cub(Gpu& gpu) : gpu_(gpu), found_(gpu, 1) {}

  Largest operator()(std::span<const T> values) {
    constexpr std::size_t most = std::size_t{1} << (8 * sizeof(Index) - 2);
    Largest best = nothing();
    for (std::size_t begin = 0; begin < values.size(); begin += most) {
      launch(native(values.data() + begin),
             static_cast<Index>(std::min(most, values.size() - begin)));
      const Found found = found_.receive(0);
      T value;
      std::memcpy(&value, &found.value, sizeof value);
      best = first_largest(
          best, {static_cast<double>(value), begin + static_cast<std::size_t>(found.key)});
    }
    return best;
  }

 private:
  using Native = std::remove_cvref_t<decltype(*native(std::declval<const T*>()))>;
  using Found = cub::KeyValuePair<Index, Native>;

  void launch(const Native* values, Index count) {
    Found* const found = found_.open(1);
    scratch_.use(gpu_, [&](void* scratch, std::size_t& bytes) {
#if CUB_VERSION >= 200800
      CUDA_CHECK(cub::DeviceReduce::ArgMax(scratch, bytes, values, &found->value, &found->key,
                                           count, gpu_.stream()));
#else
      CUDA_CHECK(cub::DeviceReduce::ArgMax(scratch, bytes, values, found, count, gpu_.stream()));
      gpu_.wait();  // the index and the value may share a word of the mailbox
#endif
    });
  }

  Gpu& gpu_;
  CubScratch scratch_;
  Mailbox<Found> found_;
};

const Registration registration =
    variant<Gpu, Cub>({.name = "cub", .role = Role::library}, Nans::unordered);

}  // namespace
}  // namespace saturate::argmax
