#pragma once

#include <memory>
#include <optional>

#include "common/runtime/buffer.hpp"
#include "common/runtime/cuda/runtime.cuh"

namespace saturate {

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

  /// Whether it keeps lines of its L2 that are marked as persisting, and can take the marks off.
  [[nodiscard]] bool can_unmark_l2();

  [[nodiscard]] std::unique_ptr<Buffer> allocate(std::size_t size, std::size_t offset) override;

 private:
  int device_;
  int multiprocessors_ = 0;
  Stream stream_;
  std::optional<bool> can_unmark_l2_;
};

}  // namespace saturate
