// Families that an outside project declares.

#include <algorithm>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "bench/extension/names.hpp"
#include "bench/extension/sites.hpp"
#include "bench/reduce/data.hpp"

namespace saturate {
namespace extension {
namespace {

struct Buffers {
  Buffers(const Stage& stage, Memory& memory, int count) {
    while (std::ssize(all) < count)
      all.push_back(memory.allocate(stage.config().size, stage.config().offset));
  }

  std::vector<std::unique_ptr<Buffer>> all;
  const void* filled_for = nullptr;  // the workload whose data they hold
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

  OutsideWork(Stage& stage, int buffers, SetUp set_up)
      : site_(stage),
        buffers_(stage.shared<Buffers>(site_.memory(), buffers)),
        saved_(buffers_.all.size()),
        set_up_(std::move(set_up)) {
    for (const auto& buffer : buffers_.all) arrays_.push_back(buffer->template view<T>());
    fill(values_of_array<T>);
    site_.call([this] { work_ = set_up_(site_, arrays_); });
    if (work_.bytes == 0 || !work_.run || !work_.check) {
      throw std::runtime_error("its Work needs a count of bytes, a run and a check");
    }
    save_what_it_set(stage.machine());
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
    if (buffers_.filled_for != this) fill(values_of_array<T>);
  }

  [[nodiscard]] std::optional<std::size_t> bytes() const override { return work_.bytes; }

  void run() override { site_.call(work_.run); }

 private:
  bool is_right() {
    bool right = false;
    site_.call([&] { right = work_.check(); });
    return right;
  }

  /// Arrays that the set-up wrote get its contents again, and the others these values.
  void fill(Pattern (*values)(std::size_t)) {
    for (std::size_t index = 0; index < saved_.size(); ++index) {
      Buffer& buffer = *buffers_.all[index];
      saved_[index].empty() ? buffer.write(values(index))
                            : site_.copy(buffer.view(), saved_[index]);
    }
    buffers_.filled_for = this;
  }

  void save_what_it_set(const Machine& machine) {
    for (std::size_t index = 0; index < saved_.size(); ++index) {
      const Buffer& buffer = *buffers_.all[index];
      if (buffer.holds(values_of_array<T>(index))) continue;
      if (buffer.view().size() > read_limits("/").room_beside(machine.usable_threads())) {
        throw std::runtime_error(
            "there is no room to keep what its set-up wrote for the second check; try a smaller "
            "--size");
      }
      saved_[index].resize(buffer.view().size());
      site_.copy(saved_[index], buffer.view());
    }
  }

  /// Nothing else can undo a result that is kept outside the arrays.
  bool other_values_undo_result() {
    fill(other_values_of_array<T>);
    run();
    fill(values_of_array<T>);
    return !is_right();
  }

  RowOn<Where> site_;
  Buffers& buffers_;
  std::vector<std::span<T>> arrays_;
  std::vector<std::vector<std::byte>> saved_;  // of each array, if the set-up wrote to it
  SetUp set_up_;
  Work work_{};
  std::optional<bool> follows_values_;  // known from its first call; a count, say, may not
};

template <class T, class Where>
Variant variant(Family family, const About& about,
                const std::function<Work(Where&, std::span<const std::span<T>>)>& set_up) {
  family.place = RowOn<Where>::place;
  return {family, about, [buffers = family.buffers, set_up](Stage& stage) {
            return std::make_unique<OutsideWork<T, Where>>(stage, buffers, set_up);
          }};
}

}  // namespace
}  // namespace extension

template <class T>
WorkVariant<T>::WorkVariant(std::string_view family, std::string_view name, int buffers,
                            const SetUp& set_up) {
  const Family own{.name = extension::kept(family), .typed = true, .buffers = buffers};
  const About about{.name = extension::kept(name), .type = type_of<T>};
  const Registration registration(
      std::visit([&](const auto& typed) { return extension::variant(own, about, typed); }, set_up));
}

template struct WorkVariant<float>;
template struct WorkVariant<double>;
template struct WorkVariant<std::int32_t>;

}  // namespace saturate
