#pragma once

#include "common/runtime/buffer.hpp"
#include "common/runtime/cuda/gpu.cuh"

namespace saturate {

/// A buffer in the GPU's own memory, written and checked there.
class DeviceBuffer : public Buffer {
 public:
  /// Given `storage`, it is that memory as the GPU sees it.
  DeviceBuffer(Gpu& gpu, std::size_t size, std::size_t offset, Storage storage = {});

 private:
  void copy(void* to, const void* from, std::size_t bytes) const override;
  void write_image(const Image& image) override;
  [[nodiscard]] std::optional<std::size_t> first_difference(const Image& image) const override;

  Gpu& gpu_;
};

}  // namespace saturate
