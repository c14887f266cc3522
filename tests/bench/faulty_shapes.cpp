// Shaped variants with one fault each, for the program saturate_faulty.

#include <algorithm>
#include <numeric>

#include "bench/argmax/family.hpp"
#include "bench/columns/family.hpp"
#include "bench/rows/family.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::test {
namespace {

enum class Fault { none, drops, doubles, misplaces, skips_a_sum, overruns, adds_to_old };

template <Fault Its, bool OfColumns = false>
struct Sums {
  template <class T>
  struct Kernel {
    Kernel(Cpu& /*cpu*/, const sums::Matrix& its_shape) : shape(its_shape) {}

    void operator()(const T* values, float* sums) const {
      const std::size_t count = OfColumns ? shape.length : shape.rows;
      const auto sum_of = [&](std::size_t at) {
        return OfColumns ? at % shape.length : at / shape.length;
      };
      std::vector<double> all(count);
      for (std::size_t at = 0; at < shape.values(); ++at) all[sum_of(at)] += values[at];
      const std::size_t victim = shape.values() * 3 / 7;
      if (Its == Fault::drops || Its == Fault::misplaces) all[sum_of(victim)] -= values[victim];
      if (Its == Fault::misplaces) all[(sum_of(victim) + 1) % count] += values[victim];
      if (Its == Fault::doubles) all[sum_of(victim)] += values[victim];
      for (std::size_t sum = Its == Fault::skips_a_sum ? 1 : 0; sum < count; ++sum)
        sums[sum] = static_cast<float>(all[sum]) + (Its == Fault::adds_to_old ? sums[sum] : 0);
      if (Its == Fault::overruns) sums[count] = 0;
    }

    sums::Matrix shape;
  };
};

enum class Search { right, takes_last, drops_first, drops_last, overruns, ignores_nans };

template <Search Its>
struct Argmax {
  template <class T>
  struct Kernel {
    explicit Kernel(Cpu& /*cpu*/) {}

    argmax::Largest operator()(std::span<const T> values) const {
      const std::size_t end =
          values.size() + (Its == Search::overruns ? 1 : 0) - (Its == Search::drops_last ? 1 : 0);
      argmax::Largest best = argmax::nothing();
      for (std::size_t at = Its == Search::drops_first ? 1 : 0; at < end; ++at) {
        const double value = *(values.data() + at);
        if (Its == Search::ignores_nans && std::isnan(value)) continue;
        if (Its == Search::takes_last && value == best.value) best.index = at;
        best = argmax::first_largest(best, {value, at});
      }
      return best;
    }
  };
};

const std::initializer_list<Registration> registrations{
    rows::variant<Cpu, Sums<Fault::none>::Kernel>({.name = "right"}),
    rows::variant<Cpu, Sums<Fault::drops>::Kernel>({.name = "drops"}),
    rows::variant<Cpu, Sums<Fault::doubles>::Kernel>({.name = "doubles"}),
    rows::variant<Cpu, Sums<Fault::misplaces>::Kernel>({.name = "misplaces"}),
    rows::variant<Cpu, Sums<Fault::skips_a_sum>::Kernel>({.name = "skips_a_sum"}),
    rows::variant<Cpu, Sums<Fault::overruns>::Kernel>({.name = "overruns"}),
    rows::variant<Cpu, Sums<Fault::adds_to_old>::Kernel>({.name = "adds_to_old"}),

    columns::variant<Cpu, Sums<Fault::none, true>::Kernel>({.name = "right"}),
    columns::variant<Cpu, Sums<Fault::drops, true>::Kernel>({.name = "drops"}),
    columns::variant<Cpu, Sums<Fault::misplaces, true>::Kernel>({.name = "misplaces"}),

    argmax::variant<Cpu, Argmax<Search::right>::Kernel>({.name = "right"}),
    argmax::variant<Cpu, Argmax<Search::takes_last>::Kernel>({.name = "takes_last"}),
    argmax::variant<Cpu, Argmax<Search::drops_first>::Kernel>({.name = "drops_first"}),
    argmax::variant<Cpu, Argmax<Search::drops_last>::Kernel>({.name = "drops_last"}),
    argmax::variant<Cpu, Argmax<Search::overruns>::Kernel>({.name = "overruns"}),
    argmax::variant<Cpu, Argmax<Search::ignores_nans>::Kernel>({.name = "ignores_nans"})};

}  // namespace
}  // namespace saturate::test
