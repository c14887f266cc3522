#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <typeindex>
#include <utility>
#include <vector>

#include "common/element_type.hpp"
#include "common/machine/machine.hpp"

namespace saturate {

enum class Place { cpu, gpu };

/// The parameters of a row. Those that do not apply to its family are empty.
struct Config {
  std::size_t size = 0;    // bytes per buffer
  std::size_t offset = 0;  // bytes
  std::optional<ElementType> type;
  std::optional<int> threads;
  std::optional<int> device;

  bool operator==(const Config&) const = default;
};

/// What the variants of one family share at one Config: threads, streams and buffers.
class Stage {
 public:
  Stage(const Machine& machine, const Config& config) : machine_(machine), config_(config) {}
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() {
    while (!shared_.empty()) shared_.pop_back();  // later ones may refer to earlier ones
  }

  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] const Config& config() const { return config_; }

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

 private:
  const Machine& machine_;
  Config config_;
  std::vector<std::pair<std::type_index, std::shared_ptr<void>>> shared_;
};

}  // namespace saturate
