// Variants with one fault each, for the program saturate_faulty.

#include <sys/mman.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <numeric>
#include <stdexcept>

#include "bench/fill/family.hpp"
#include "bench/memcpy/family.hpp"
#include "bench/reduce/family.hpp"
#include "bench/triad/family.hpp"
#include "common/base/text.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::test {
namespace {

/// The right sum, plus `Times` the element at `Percent` of the way through.
template <int Times, std::size_t Percent>
struct Miscounting {
  template <class T>
  struct Kernel {
    reduce::Sum<T> operator()(std::span<const T> values) const {
      const reduce::Sum<T> value = values[(values.size() - 1) * Percent / 100];
      return std::accumulate(values.begin(), values.end(), Times * value);
    }

    Cpu& cpu;
  };
};

/// Right on the check's small integers, but not on a long run of positive values.
template <class T>
struct NarrowSum {
  reduce::Sum<T> operator()(std::span<const T> values) const {
    using Narrow = std::conditional_t<std::is_integral_v<T>, std::uint32_t, reduce::QuickSum<T>>;
    return std::accumulate(values.begin(), values.end(), Narrow{});  // NOLINT(*-fold-init-type)
  }

  Cpu& cpu;
};

void fill_right(Cpu& /*cpu*/, fill::Target to, std::byte value) { std::ranges::fill(to, value); }

/// Calls `Fault` in the third timed call: the first call of all is the check.
template <void (*Fault)()>
void fill_then(Cpu& cpu, fill::Target to, std::byte value) {
  static int calls = 0;
  if (++calls == 4) Fault();
  fill_right(cpu, to, value);
}

/// Counts a call, and tells whether it is past the first GOOD_CALLS.
bool is_tired(int& calls) {
  static const int good_calls = to_number<int>(environment("GOOD_CALLS")).value_or(1);
  return calls++ >= good_calls;
}

/// It goes on to give the sum that it remembers, which is right for the timed data.
template <class T>
struct TiringSum {
  reduce::Sum<T> operator()(std::span<const T> values) {
    if (!is_tired(calls) || calls == 2)
      remembered = std::accumulate(values.begin(), values.end(), reduce::Sum<T>{});
    return remembered;
  }

  Cpu& cpu;
  int calls = 0;
  reduce::Sum<T> remembered{};
};

void fail() { throw std::runtime_error("it failed, \"late\""); }

void send_signal() {
  if (const char* const number = std::getenv("SIGNAL")) std::raise(std::stoi(number));
}

/// Each thread takes ten page faults in each call.
void fill_with_faults(Cpu& cpu, fill::Target to, std::byte value) {
  constexpr std::size_t page = 4 * KiB;
  cpu.team().run([](int /*member*/) {
    void* const fresh = mmap(nullptr, 10 * page, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (std::size_t at = 0; at < 10 * page; at += page) static_cast<volatile char*>(fresh)[at] = 1;
    munmap(fresh, 10 * page);
  });
  fill_right(cpu, to, value);
}

const std::initializer_list<Registration> registrations{
    reduce::variant<Cpu, Miscounting<0, 0>::Kernel>({.name = "right"}),
    reduce::variant<Cpu, Miscounting<-1, 0>::Kernel>({.name = "drops_first"}),
    reduce::variant<Cpu, Miscounting<-1, 37>::Kernel>({.name = "drops_one"}),
    reduce::variant<Cpu, Miscounting<-1, 100>::Kernel>({.name = "drops_last"}),
    reduce::variant<Cpu, Miscounting<1, 61>::Kernel>({.name = "doubles_one"}),
    reduce::variant<Cpu, NarrowSum>({.name = "narrow"}),

    reduce::variant<Cpu, TiringSum>({.name = "tires"}),
    copy::variant<Cpu>({.name = "tires"},
                       [](Cpu&, copy::Target to, copy::Source from) {
                         static int calls = 0;
                         std::copy_n(from.data(), from.size() - (is_tired(calls) ? 1 : 0),
                                     to.data());
                       }),
    fill::variant<Cpu>({.name = "tires"},
                       [](Cpu& cpu, fill::Target to, std::byte value) {
                         static int calls = 0;
                         fill_right(cpu, to.subspan(is_tired(calls) ? 1 : 0), value);
                       }),
    triad::variant<Cpu>({.name = "tires"},
                        [](Cpu&, const auto& all) {
                          static int calls = 0;
                          triad::plain_triad(all.part(is_tired(calls) ? 1 : 0, all.a.size()));
                        }),

    copy::variant<Cpu>(
        {.name = "right"},
        [](Cpu&, copy::Target to, copy::Source from) { std::ranges::copy(from, to.data()); }),
    copy::variant<Cpu>({.name = "drops_last"},
                       [](Cpu&, copy::Target to, copy::Source from) {
                         std::copy_n(from.data(), from.size() - 1, to.data());
                       }),
    copy::variant<Cpu>({.name = "overruns"},
                       [](Cpu&, copy::Target to, copy::Source from) {
                         std::copy_n(from.data(), from.size() + 1, to.data());
                       }),

    fill::variant<Cpu>({.name = "right"}, fill_right),
    fill::variant<Cpu>(
        {.name = "drops_first"},
        [](Cpu& cpu, fill::Target to, std::byte value) { fill_right(cpu, to.subspan(1), value); }),
    fill::variant<Cpu>({.name = "overruns"},
                       [](Cpu&, fill::Target to, std::byte value) {
                         std::fill_n(to.data() - 1, to.size() + 1, value);
                       }),
    fill::variant<Cpu>({.name = "fails_late"}, fill_then<fail>),
    fill::variant<Cpu>({.name = "touches_pages"}, fill_with_faults),
    fill::variant<Cpu>({.name = "signals"}, fill_then<send_signal>),
    fill::variant<Cpu>(
        {.name = "needs_more", .missing = [] { return std::string("it is made up"); }}, fill_right),

    triad::variant<Cpu>(
        {.name = "drops_last"},
        [](Cpu&, const auto& all) { triad::plain_triad(all.part(0, all.a.size() - 1)); }),
    triad::variant<Cpu>({.name = "swaps"}, []<class T>(Cpu&, const triad::Operands<T>& all) {
      triad::plain_triad<T>({all.a, all.c, all.b, all.scalar});
    })};

}  // namespace
}  // namespace saturate::test
