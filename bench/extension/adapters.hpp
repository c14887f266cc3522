#pragma once

#include <functional>
#include <span>
#include <type_traits>

#include "common/harness/registry.hpp"
#include "common/runtime/cpu/cpu.hpp"
#include "saturate/saturate.hpp"

/// What stands behind the public header.
namespace saturate::extension {

/// Where one row of an outside variant runs on the CPU.
class HostAdapter final : public Host {
 public:
  static constexpr Place place = cpu_place;

  explicit HostAdapter(Stage& stage) : cpu_(stage.on<Cpu>()) {}

  [[nodiscard]] Memory& memory() { return cpu_; }
  [[nodiscard]] std::span<const unsigned> cpus() const override { return cpu_.team().cpus(); }

  void for_each_chunk(std::size_t count, const Job& job) override;

  /// Makes a call that may bring threads of its own.
  void call(const std::function<void()>& job);

  /// Between its memory and the host's, either way.
  static void copy(std::span<std::byte> to, std::span<const std::byte> from);

 private:
  Cpu& cpu_;
  TbbArena* arena_ = nullptr;
};

/// The same on the GPU.
class DeviceAdapter : public Device {
 public:
  static constexpr Place place = gpu_place;

  explicit DeviceAdapter(Stage& stage);

  [[nodiscard]] Memory& memory() { return *memory_; }

  /// Waits for all streams, since the call may have used any.
  static void call(const std::function<void()>& job);
  static void copy(std::span<std::byte> to, std::span<const std::byte> from);

 private:
  Memory* memory_ = nullptr;
};

template <class Where>
using AdapterOf = std::conditional_t<std::is_same_v<Where, Host>, HostAdapter, DeviceAdapter>;

/// `type` is the only one that it takes, if its family has types.
[[nodiscard]] inline Variant outside_variant(std::string_view name, std::string_view type) {
  Variant variant{std::string(name), Role::outside};
  if (!type.empty()) variant.only.set("type", type);
  return variant;
}

}  // namespace saturate::extension
