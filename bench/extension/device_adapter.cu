#include "bench/extension/adapters.hpp"
#include "common/runtime/cuda/gpu.cuh"

namespace saturate::extension {

DeviceAdapter::DeviceAdapter(Stage& stage) : Device{} {
  Gpu& gpu = stage.on<Gpu>();
  stream = gpu.stream();
  multiprocessors = gpu.multiprocessors();
  memory_ = &gpu;
}

void DeviceAdapter::call(const std::function<void()>& job) {
  job();
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}

void DeviceAdapter::copy(std::span<std::byte> to, std::span<const std::byte> from) {
  CUDA_CHECK(cudaMemcpy(to.data(), from.data(), from.size(), cudaMemcpyDefault));
  CUDA_CHECK(cudaDeviceSynchronize());
}

}  // namespace saturate::extension
