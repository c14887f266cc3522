// Families that an outside project declares.

#include <algorithm>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "bench/extension/adapters.hpp"
#include "bench/reduce/data.hpp"

namespace saturate {
namespace extension {
namespace {

/// The workload whose data a stage's buffers hold.
struct Holder {
  const Workload* workload = nullptr;
};

/// Random positive values that differ from those of every other array.
template <class T>
Pattern values_of_array(std::size_t index) {
  Pattern pattern = reduce::Data<T>::timed;
  pattern.flipped_bits ^=
      Pattern::repeating(static_cast<std::byte>(index)).flipped_bits & pattern.random_bits;
  return pattern;
}

/// In the same range, but with another mean and another maximum.
template <class T>
Pattern other_values_of_array(std::size_t index) {
  Pattern pattern = values_of_array<T>(index);
  const std::uint64_t top_bits = pattern.random_bits & ~(pattern.random_bits >> 1);
  return {pattern.random_bits & ~top_bits, pattern.flipped_bits & ~top_bits};
}

template <class T, class Where>
class OutsideWork : public Workload {
 public:
  using SetUp = std::function<Work(Where&, std::span<const std::span<T>>)>;

  OutsideWork(Stage& stage, SetUp set_up)
      : adapter_(stage),
        buffers_(stage.buffers(adapter_.memory())),
        holder_(stage.shared<Holder>()),
        saved_(buffers_.size()),
        set_up_(std::move(set_up)) {
    for (const auto& buffer : buffers_) arrays_.push_back(buffer->template view<T>());
    fill(values_of_array<T>);
    adapter_.call([this] { work_ = set_up_(adapter_, arrays_); });
    if (work_.bytes == 0 || !work_.run || !work_.check) {
      throw std::runtime_error("its Work needs a count of bytes, a run and a check");
    }
    save_what_it_set(stage.machine);
  }

  void check() override {
    if (!follows_values_) {
      begin();
      if (is_right())
        throw std::runtime_error("its check passes before any call, so it proves nothing");
      follows_values_ = other_values_undo_result();
    } else {
      fill(values_of_array<T>);
      if (*follows_values_ && is_right() && !other_values_undo_result())
        throw std::runtime_error("wrong result: it no longer follows the arrays' values");
    }
    run();
    if (!is_right()) throw std::runtime_error("wrong result: its check fails");
  }

  void begin() override {
    if (holder_.workload != this) fill(values_of_array<T>);
  }

  [[nodiscard]] std::optional<std::size_t> bytes() const override { return work_.bytes; }

  void run() override { adapter_.call(work_.run); }

 private:
  bool is_right() {
    bool right = false;
    adapter_.call([&] { right = work_.check(); });
    return right;
  }

  /// Arrays that the set-up wrote get its contents again, and the others these values.
  void fill(Pattern (*values)(std::size_t)) {
    for (std::size_t index = 0; index < saved_.size(); ++index) {
      Buffer& buffer = *buffers_[index];
      saved_[index].empty() ? buffer.write(values(index))
                            : adapter_.copy(buffer.view(), saved_[index]);
    }
    holder_.workload = this;
  }

  void save_what_it_set(const Machine& machine) {
    for (std::size_t index = 0; index < saved_.size(); ++index) {
      const Buffer& buffer = *buffers_[index];
      if (buffer.holds(values_of_array<T>(index))) continue;
      if (buffer.view().size() > read_limits("/").room_beside(machine.usable_threads())) {
        throw std::runtime_error(
            "there is no room to keep what its set-up wrote for the second check; try a smaller "
            "--size");
      }
      saved_[index].resize(buffer.view().size());
      adapter_.copy(saved_[index], buffer.view());
    }
  }

  /// Nothing else can undo a result that is kept outside the arrays.
  bool other_values_undo_result() {
    fill(other_values_of_array<T>);
    run();
    fill(values_of_array<T>);
    return !is_right();
  }

  AdapterOf<Where> adapter_;
  const Buffers& buffers_;
  Holder& holder_;
  std::vector<std::span<T>> arrays_;
  std::vector<std::vector<std::byte>> saved_;  // of each array, if the set-up wrote to it
  SetUp set_up_;
  Work work_{};
  std::optional<bool> follows_values_;  // known from its first call; a count, say, may not
};

template <class T, class Where>
Variant with_set_up(const Variant& variant, Family family,
                    const std::function<Work(Where&, std::span<const std::span<T>>)>& set_up) {
  family.place = AdapterOf<Where>::place;
  return variant.in(family, [set_up](Stage& stage) {
    return std::make_unique<OutsideWork<T, Where>>(stage, set_up);
  });
}

}  // namespace
}  // namespace extension

template <Element T>
WorkVariant<T>::WorkVariant(std::string_view family, std::string_view name, int buffers,
                            const SetUp& set_up) {
  // Which of them it writes is not known. An absurd count is refused with the other faults.
  const std::vector<BufferSpec> arrays(static_cast<std::size_t>(std::clamp(buffers, 0, 1000)),
                                       {Use::read});
  const Family own{.name = std::string(family), .buffers = arrays, .types = all_types()};
  const Variant variant = extension::outside_variant(name, type_name<T>);
  const Registration registration(std::visit(
      [&](const auto& typed) { return extension::with_set_up(variant, own, typed); }, set_up));
}

template struct WorkVariant<float>;
template struct WorkVariant<double>;
template struct WorkVariant<std::int32_t>;

}  // namespace saturate
