#pragma once

#include <memory>

#include "common/runtime/cuda/gpu.cuh"

namespace saturate {

/// A point in a stream.
class Event {
 public:
  /// One that cannot tell the time is cheaper.
  Event() : Event(false) {}
  explicit Event(bool timed) {
    cudaEvent_t event = nullptr;
    CUDA_CHECK(cudaEventCreateWithFlags(&event, timed ? cudaEventDefault : cudaEventDisableTiming));
    event_.reset(event);
  }

  void record(const Gpu& gpu) const { CUDA_CHECK(cudaEventRecord(event_.get(), gpu.stream())); }
  [[nodiscard]] bool reached() const { return CUDA_IS_DONE(cudaEventQuery(event_.get())); }

  /// By the GPU's clock. Both must have been reached.
  [[nodiscard]] double seconds_since(const Event& earlier) const {
    float milliseconds = 0;
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, earlier.event_.get(), event_.get()));
    return 1e-3 * milliseconds;
  }

 private:
  std::unique_ptr<CUevent_st, CudaDeleter<cudaEventDestroy>> event_;
};

}  // namespace saturate
