#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>

namespace saturate {

inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // or the next launch would be blamed for it too
  std::string message = std::string("CUDA error: ") + cudaGetErrorString(status);
  if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorUnsupportedPtxVersion) {
    message += " (build on this machine, or with the all-gpus preset)";
  }
  throw std::runtime_error(message);
}

/// The answer to a query about a stream or an event.
[[nodiscard]] inline bool is_done(cudaError_t status) {
  if (status == cudaErrorNotReady) return false;
  check(status);
  return true;
}

template <auto Release>
struct CudaDeleter {
  template <class T>
  void operator()(T* resource) const {
    Release(resource);
  }
};

template <class T>
using DeviceArray = std::unique_ptr<T[], CudaDeleter<cudaFree>>;

/// Page-locked host memory, which the GPU can also read and write at the same address.
template <class T>
using PinnedArray = std::unique_ptr<T[], CudaDeleter<cudaFreeHost>>;

using Stream = std::unique_ptr<CUstream_st, CudaDeleter<cudaStreamDestroy>>;

template <class T>
[[nodiscard]] DeviceArray<T> device_array(std::size_t count) {
  T* data = nullptr;
  check(cudaMalloc(&data, count * sizeof(T)));
  return DeviceArray<T>(data);
}

template <class T>
[[nodiscard]] PinnedArray<T> pinned_array(std::size_t count) {
  T* data = nullptr;
  check(cudaHostAlloc(&data, count * sizeof(T), cudaHostAllocMapped | cudaHostAllocPortable));
  return PinnedArray<T>(data);
}

[[nodiscard]] inline Stream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return Stream(stream);
}

/// The calling thread's index in the grid, in 64 bits.
__device__ inline std::size_t grid_index() {
  return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

__device__ inline std::size_t grid_size() { return std::size_t{gridDim.x} * blockDim.x; }

}  // namespace saturate
