#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "common/runtime/buffer.hpp"
#include "common/runtime/cuda/runtime.cuh"

namespace saturate {

class Event;
class Eviction;

/// What a GPU variant runs on: a device, made current, and a stream of its own.
class Gpu : public Memory {
 public:
  explicit Gpu(int device);

  [[nodiscard]] int device() const { return device_; }
  [[nodiscard]] cudaStream_t stream() const { return stream_.get(); }
  [[nodiscard]] unsigned multiprocessors() const { return static_cast<unsigned>(multiprocessors_); }

  void make_current() const { CUDA_CHECK(cudaSetDevice(device_)); }

  /// Queues a copy from and to any memory.
  void start_copy(void* to, const void* from, std::size_t bytes) const {
    CUDA_CHECK(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream()));
  }

  /// Whether the stream has run dry. Throws if anything on it failed.
  [[nodiscard]] bool idle() const { return CUDA_IS_DONE(cudaStreamQuery(stream())); }

  /// Waits for the stream. Throws if a launch or anything on the stream failed.
  void wait() const;

  /// Comes before the host waits in any other way: a stopwatch must know where the work ends.
  void mark_end() const;

  /// Runs `call`, and has `end` follow its last work on the stream.
  void run_marked(const std::function<void()>& call, const Event& end);
  [[nodiscard]] bool is_timed() const { return end_ != nullptr; }

  /// Whether it keeps lines of its L2 that are marked as persisting, and can take the marks off.
  [[nodiscard]] bool can_unmark_l2() const;

  [[nodiscard]] std::unique_ptr<Buffer> allocate(std::size_t size, std::size_t offset) override;
  double empty_caches() override;

 private:
  int device_;
  int multiprocessors_ = 0;
  Stream stream_;
  mutable std::optional<bool> can_unmark_l2_;
  std::shared_ptr<Eviction> eviction_;
  const Event* end_ = nullptr;
  mutable bool is_marked_ = false;
};

}  // namespace saturate
