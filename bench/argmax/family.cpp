#include "bench/argmax/family.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace saturate::argmax {
namespace {

/// Random values, and the bits of one that is larger than all of them.
struct Field {
  Pattern values;
  std::uint64_t peak;
};

/// `checked` is negative where the type allows, and `timed` has either top bit. The margins hold
/// `most`, which shows a read past the end.
template <class T>
struct Data {
  static_assert(!std::is_integral_v<T>);
  using Bits = FloatBits<T>;
  static constexpr Field checked{Pattern::of<T>(Bits::fraction, Bits::sign | Bits::two),
                                 Bits::sign | Bits::one};
  static constexpr Field timed{Pattern::of<T>(Bits::sign | Bits::fraction, Bits::one), Bits::two};
  static constexpr std::uint64_t most = Bits::infinity;
};

template <>
struct Data<std::int32_t> {
  static constexpr Field checked{Pattern::of<std::int32_t>(0x3FFF'FFFF, 0x8000'0000), 0xFFFF'FFFF};
  static constexpr Field timed{Pattern::of<std::int32_t>(0xBFFF'FFFF, 0), 0x4000'0000};
  static constexpr std::uint64_t most = 0x7FFF'FFFF;
};

template <>
struct Data<std::uint8_t> {
  static constexpr Field checked{Pattern::of<std::uint8_t>(0x3F, 0), 0x40};
  static constexpr Field timed{Pattern::of<std::uint8_t>(0xBF, 0), 0xC0};
  static constexpr std::uint64_t most = 0xFF;
};

/// What the variants of a stage share.
struct Input {
  bool holds_timed = false;
  std::mt19937_64 random;  // so that each check tries other places
};

template <class T>
class Search : public Workload {
 public:
  Search(Buffer& buffer, Input& input, Nans nans, Call<T> call)
      : buffer_(buffer),
        input_(input),
        nans_(nans),
        call_(std::move(call)),
        values_(buffer.view<const T>()),
        timed_index_(values_.size() * 5 / 7) {}

  /// Each new peak ties with those before, and must win by being earlier.
  void check() override {
    input_.holds_timed = false;
    write(Data<T>::checked);
    for (const std::size_t index : places()) probe(index, Data<T>::checked.peak);
    if constexpr (!std::is_integral_v<T>) {
      if (nans_ == Nans::unordered) return;
      constexpr std::uint64_t nan = FloatBits<T>::infinity | FloatBits<T>::fraction;
      probe(values_.size() - 1, nan);
      probe(values_.size() / 2, FloatBits<T>::sign | nan);
    }
  }

  void begin() override {
    if (input_.holds_timed) return;
    write(Data<T>::timed);
    plant(timed_index_, Data<T>::timed.peak);
    input_.holds_timed = true;
  }

  void run() override { latest_ = call_(values_); }

  [[nodiscard]] std::optional<double> relative_error() const override {
    expect(latest_, timed_index_, Data<T>::timed.peak);
    return std::nullopt;
  }

 private:
  void write(const Field& field) { buffer_.write(field.values, Pattern::of<T>(0, Data<T>::most)); }

  void plant(std::size_t index, std::uint64_t bits) {
    const T value = from_bits<T>(bits);
    buffer_.put<T>(index, {&value, 1});
  }

  void probe(std::size_t index, std::uint64_t bits) {
    plant(index, bits);
    expect(call_(values_), index, bits);
  }

  /// The last, the first, and as many between as take little time.
  std::set<std::size_t, std::greater<>> places() {
    const std::size_t wanted = std::clamp<std::size_t>(MiB / values_.size_bytes(), 3, 64);
    std::set<std::size_t, std::greater<>> places{0, values_.size() - 1};
    while (places.size() < std::min(wanted, values_.size()))
      places.insert(input_.random() % values_.size());
    return places;
  }

  static void expect(Largest found, std::size_t index, std::uint64_t bits) {
    const double value = from_bits<T>(bits);
    if (found.index == index && !exceeds(found.value, value) && !exceeds(value, found.value))
      return;
    throw std::runtime_error(fmt::format("wrong result: the largest is {} at {}, not {} at {}",
                                         found.value, found.index, value, index));
  }

  Buffer& buffer_;
  Input& input_;
  Nans nans_;
  Call<T> call_;
  std::span<const T> values_;
  std::size_t timed_index_;
  Largest latest_ = nothing();
};

}  // namespace

Family family(const Place& place) {
  return {.name = "argmax",
          .place = place,
          .buffers = {{Use::read}},
          .types = all_types(),
          .runs = Runs::if_named};
}

std::unique_ptr<Workload> workload(Stage& stage, Memory& memory, Nans nans,
                                   const ByType<Call>::Any& call) {
  return std::visit(
      [&]<class T>(const Call<T>& typed) -> std::unique_ptr<Workload> {
        return std::make_unique<Search<T>>(*stage.buffers(memory).front(), stage.shared<Input>(),
                                           nans, typed);
      },
      call);
}

}  // namespace saturate::argmax
