#include "bench/extension/sites.hpp"
#include "common/cuda/gpu.cuh"

namespace saturate::extension {

DeviceSite::DeviceSite(Stage& stage) : Device{} {
  Gpu& gpu = stage.shared<Gpu>();
  stream = gpu.stream();
  multiprocessors = gpu.multiprocessors();
  memory_ = &gpu;
}

void DeviceSite::call(const std::function<void()>& job) {
  job();
  check(cudaDeviceSynchronize());
}

}  // namespace saturate::extension
