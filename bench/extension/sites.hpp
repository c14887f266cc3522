#pragma once

#include <functional>
#include <span>
#include <type_traits>

#include "common/runtime/cpu/cpu.hpp"
#include "saturate/saturate.hpp"

/// What stands behind the public header.
namespace saturate::extension {

/// Where one row of an outside variant runs on the CPU.
class RowHost final : public Host {
 public:
  static constexpr Place place = cpu_place;

  explicit RowHost(Stage& stage) : cpu_(stage.shared<Cpu>()) {}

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
class RowDevice : public Device {
 public:
  static constexpr Place place = gpu_place;

  explicit RowDevice(Stage& stage);

  [[nodiscard]] Memory& memory() { return *memory_; }

  /// Waits for all streams, since the call may have used any.
  static void call(const std::function<void()>& job);
  static void copy(std::span<std::byte> to, std::span<const std::byte> from);

 private:
  Memory* memory_ = nullptr;
};

template <class Where>
using RowOn = std::conditional_t<std::is_same_v<Where, Host>, RowHost, RowDevice>;

}  // namespace saturate::extension
