#include "common/runtime/cuda/gpu.cuh"

#include "common/runtime/cuda/device_buffer.cuh"
#include "common/runtime/cuda/eviction.cuh"

namespace saturate {

Gpu::Gpu(int device) : device_(device) {
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors_, cudaDevAttrMultiProcessorCount, device));
  make_current();
  stream_ = make_stream();
}

void Gpu::wait() const {
  mark_end();
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaStreamSynchronize(stream()));
}

void Gpu::mark_end() const {
  if (!is_timed()) return;
  end_->record(*this);
  is_marked_ = true;
}

void Gpu::run_marked(const std::function<void()>& call, const Event& end) {
  const auto forget = [](Gpu* gpu) { gpu->end_ = nullptr; };
  const std::unique_ptr<Gpu, decltype(forget)> at_exit(this, forget);
  end_ = &end;
  is_marked_ = false;
  call();
  if (!is_marked_) mark_end();  // as after a library's call that waits by itself
}

double Gpu::empty_caches() {
  make_current();
  if (!eviction_) eviction_ = std::make_shared<Eviction>(*this);
  if (can_unmark_l2()) CUDA_CHECK(cudaCtxResetPersistingL2Cache());
  return (*eviction_)();
}

bool Gpu::can_unmark_l2() const {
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
