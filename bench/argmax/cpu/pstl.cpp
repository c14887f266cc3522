// std::max_element, which libstdc++ runs on oneTBB.

#include <algorithm>
#include <execution>

#include "bench/argmax/family.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::argmax {
namespace {

template <class T>
class ParallelStl {
 public:
  explicit ParallelStl(Cpu& cpu) : cpu_(cpu) {}

  Largest operator()(std::span<const T> values) const {
    const T* found = nullptr;
    cpu_.arena().run([&] {
      found =
          std::max_element(std::execution::par_unseq, values.data(), values.data() + values.size());
    });
    return {static_cast<double>(*found), static_cast<std::size_t>(found - values.data())};
  }

 private:
  Cpu& cpu_;
};

const Registration registration =
    variant<Cpu, ParallelStl>({.name = "pstl", .role = Role::library}, Nans::unordered);

}  // namespace
}  // namespace saturate::argmax
