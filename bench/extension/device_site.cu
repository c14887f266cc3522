#include "bench/extension/sites.hpp"
#include "common/runtime/cuda/gpu.cuh"

namespace saturate::extension {

RowDevice::RowDevice(Stage& stage) : Device{} {
  Gpu& gpu = stage.shared<Gpu>();
  stream = gpu.stream();
  multiprocessors = gpu.multiprocessors();
  memory_ = &gpu;
}

void RowDevice::call(const std::function<void()>& job) {
  job();
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}

void RowDevice::copy(std::span<std::byte> to, std::span<const std::byte> from) {
  CUDA_CHECK(cudaMemcpy(to.data(), from.data(), from.size(), cudaMemcpyDefault));
  CUDA_CHECK(cudaDeviceSynchronize());
}

}  // namespace saturate::extension
