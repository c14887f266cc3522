#pragma once

#include <memory>

#include "common/cuda/runtime.cuh"
#include "common/memory/buffer.hpp"
#include "common/stage.hpp"

namespace saturate {

/// What a GPU variant runs on: the row's device, made current, and one stream on it.
class Gpu : public Memory {
 public:
  static constexpr Place place = Place::gpu;

  explicit Gpu(const Stage& stage);

  [[nodiscard]] cudaStream_t stream() const { return stream_.get(); }
  [[nodiscard]] unsigned multiprocessors() const { return multiprocessors_; }

  /// Waits for the stream. Throws if a launch or anything on the stream failed.
  void wait() const;

  [[nodiscard]] std::unique_ptr<Buffer> allocate(std::size_t size, std::size_t offset) override;

 private:
  Stream stream_;
  unsigned multiprocessors_;
};

}  // namespace saturate
