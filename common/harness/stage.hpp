#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <typeindex>
#include <utility>
#include <vector>

#include "common/machine/machine.hpp"
#include "common/record/element_type.hpp"

namespace saturate {

/// The parameters of a row. Those that do not apply to its family are empty.
struct Config {
  std::size_t size = 0;    // bytes per buffer
  std::size_t offset = 0;  // bytes
  std::optional<ElementType> type;
  std::optional<int> threads;
  std::vector<int> devices;
  std::optional<int> flop_per_byte;
  std::optional<unsigned> cpu_node;  // NUMA nodes, by the system's numbers
  std::optional<unsigned> memory_node;
  /// If set, each thread has buffers of its own for its share, and makes this many calls at a time.
  std::optional<std::size_t> passes;

  /// The elements in a buffer of a typed family.
  [[nodiscard]] std::size_t count() const { return size / size_of(type.value()); }

  bool operator==(const Config&) const = default;
};

/// What the variants of one family share at one Config: threads, streams and buffers.
class Stage {
 public:
  /// `cpus` are this stage's own, if others run beside it.
  Stage(const Machine& machine, Config config, std::vector<unsigned> cpus = {})
      : machine_(machine), config_(std::move(config)), cpus_(std::move(cpus)) {}
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() {
    exclusive_.reset();
    while (!shared_.empty()) shared_.pop_back();  // later ones may refer to earlier ones
  }

  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] const Config& config() const { return config_; }
  [[nodiscard]] const std::vector<unsigned>& cpus() const { return cpus_; }

  /// The stage's one `T`, made on first use as `T(stage, args...)`.
  template <class T, class... Args>
  [[nodiscard]] T& shared(Args&... args) {
    for (const auto& [type, object] : shared_) {
      if (type == typeid(T)) return *static_cast<T*>(object.get());
    }
    const auto object = std::make_shared<T>(*this, args...);
    shared_.emplace_back(typeid(T), object);
    return *object;
  }

  /// Like `shared`, but it lasts only until another type is asked for in this way. Variants that
  /// cannot share their buffers then take no more memory than the largest of them.
  template <class T, class... Args>
  [[nodiscard]] T& exclusive(Args&... args) {
    if (!exclusive_ || exclusive_type_ != typeid(T)) {
      exclusive_.reset();
      exclusive_ = std::make_shared<T>(*this, args...);
      exclusive_type_ = typeid(T);
    }
    return *static_cast<T*>(exclusive_.get());
  }

 private:
  const Machine& machine_;
  Config config_;
  std::vector<unsigned> cpus_;
  std::type_index exclusive_type_ = typeid(void);
  std::shared_ptr<void> exclusive_;
  std::vector<std::pair<std::type_index, std::shared_ptr<void>>> shared_;
};

}  // namespace saturate
