#include "common/cuda/gpu.cuh"

#include "common/cuda/device_buffer.cuh"

namespace saturate {

Gpu::Gpu(const Stage& stage, std::size_t position)
    : device_(stage.config().devices.at(position)),
      multiprocessors_(static_cast<unsigned>(stage.machine().gpu(device_).multiprocessors)) {
  make_current();
  stream_ = make_stream();
}

void Gpu::wait() const {
  check(cudaGetLastError());
  check(cudaStreamSynchronize(stream()));
}

std::unique_ptr<Buffer> Gpu::allocate(std::size_t size, std::size_t offset) {
  return std::make_unique<DeviceBuffer>(*this, size, offset);
}

}  // namespace saturate
