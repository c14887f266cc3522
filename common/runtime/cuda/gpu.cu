#include "common/runtime/cuda/gpu.cuh"

#include "common/runtime/cuda/device_buffer.cuh"

namespace saturate {

Gpu::Gpu(int device) : device_(device) {
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors_, cudaDevAttrMultiProcessorCount, device));
  make_current();
  stream_ = make_stream();
}

void Gpu::wait() const {
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaStreamSynchronize(stream()));
}

bool Gpu::can_unmark_l2() {
  if (!can_unmark_l2_) {
    int room = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&room, cudaDevAttrMaxPersistingL2CacheSize, device_));
    can_unmark_l2_ = room > 0 && cudaCtxResetPersistingL2Cache() == cudaSuccess;
    cudaGetLastError();  // or the next launch would be blamed for "not supported"
  }
  return *can_unmark_l2_;
}

std::unique_ptr<Buffer> Gpu::allocate(std::size_t size, std::size_t offset) {
  return std::make_unique<DeviceBuffer>(*this, size, offset);
}

}  // namespace saturate
