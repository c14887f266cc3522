// Families that an outside project declares.

#include <memory>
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

  /// Writes them anew, since another variant may have changed them.
  template <class T>
  [[nodiscard]] std::vector<std::span<T>> filled() const {
    std::vector<std::span<T>> arrays;
    for (const auto& buffer : all) {
      Pattern pattern = reduce::Data<T>::timed;
      const Pattern own = Pattern::repeating(static_cast<std::byte>(arrays.size()));
      pattern.flipped_bits ^= own.flipped_bits & pattern.random_bits;
      buffer->write(pattern);
      arrays.push_back(buffer->view<T>());
    }
    return arrays;
  }

  std::vector<std::unique_ptr<Buffer>> all;
};

template <class T, class Where>
class OutsideWork : public Workload {
 public:
  using SetUp = std::function<Work(Where&, std::span<const std::span<T>>)>;

  OutsideWork(Stage& stage, int buffers, SetUp set_up)
      : site_(stage),
        arrays_(stage.shared<Buffers>(site_.memory(), buffers).template filled<T>()),
        set_up_(std::move(set_up)) {
    site_.call([this] { work_ = set_up_(site_, arrays_); });
    if (work_.bytes == 0 || !work_.run || !work_.check) {
      throw std::runtime_error("its Work needs a count of bytes, a run and a check");
    }
  }

  void check() override {
    if (is_right())
      throw std::runtime_error("its check passes before any call, so it proves nothing");
    run();
    if (!is_right()) throw std::runtime_error("wrong result: its check fails");
  }

  [[nodiscard]] std::optional<std::size_t> bytes() const override { return work_.bytes; }

  void run() override { site_.call(work_.run); }

 private:
  bool is_right() {
    bool right = false;
    site_.call([&] { right = work_.check(); });
    return right;
  }

  SiteOf<Where> site_;
  std::vector<std::span<T>> arrays_;
  SetUp set_up_;
  Work work_{};
};

template <class T, class Where>
Variant variant(Family family, const About& about,
                const std::function<Work(Where&, std::span<const std::span<T>>)>& set_up) {
  family.place = SiteOf<Where>::place;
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
