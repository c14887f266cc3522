#pragma once

#include "common/cuda/gpu.cuh"
#include "common/memory/buffer.hpp"

namespace saturate {

/// A buffer in the GPU's own memory, written and checked there.
class DeviceBuffer : public Buffer {
 public:
  DeviceBuffer(Gpu& gpu, std::size_t size, std::size_t offset);

 private:
  [[nodiscard]] std::uint64_t* words() const override { return words_.get(); }
  void write_image(const Image& image) override;
  [[nodiscard]] std::optional<std::size_t> first_difference(const Image& image) const override;

  Gpu& gpu_;
  DeviceArray<std::uint64_t> words_;
};

}  // namespace saturate
