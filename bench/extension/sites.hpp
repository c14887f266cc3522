#pragma once

#include <exception>
#include <functional>
#include <mutex>
#include <span>
#include <utility>

#include "common/cpu/cpu.hpp"
#include "saturate/saturate.hpp"

/// What stands behind the public header.
namespace saturate::extension {

/// Where one row of an outside variant runs on the CPU.
class HostSite final : public Host {
 public:
  static constexpr Place place = cpu_place;

  explicit HostSite(Stage& stage) : cpu_(stage.shared<Cpu>()) {}

  [[nodiscard]] Memory& memory() { return cpu_; }
  [[nodiscard]] Team& team() { return cpu_.team(); }
  [[nodiscard]] std::span<const unsigned> cpus() const override { return cpu_.team().cpus(); }

  void for_each_chunk(std::size_t count, const Job& job) override;

  /// Makes a call that may bring threads of its own.
  void call(const std::function<void()>& job);

  /// For a job on the team, which must not throw. `rethrow` follows it.
  template <class Job>
  void keep_failure(const Job& job) {
    try {
      job();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
    }
  }
  void rethrow() {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  Cpu& cpu_;
  TbbArena* arena_ = nullptr;
  bool uses_team_ = false;
  std::mutex mutex_;
  std::exception_ptr failure_;
};

/// The same on the GPU.
class DeviceSite : public Device {
 public:
  static constexpr Place place = gpu_place;

  explicit DeviceSite(Stage& stage);

  [[nodiscard]] Memory& memory() { return *memory_; }

  /// Waits for all streams, since the call may have used any.
  static void call(const std::function<void()>& job);

 private:
  Memory* memory_ = nullptr;
};

template <class Where>
using SiteOf = std::conditional_t<std::is_same_v<Where, Host>, HostSite, DeviceSite>;

}  // namespace saturate::extension
