#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace saturate {

[[noreturn]] inline void throw_cuda_error(cudaError_t status, std::string_view call,
                                          std::string_view file, int line) {
  cudaGetLastError();  // or the next launch would be blamed for it too
  for (const char* folder : {"/bench/", "/common/"}) {
    if (const std::size_t at = file.rfind(folder); at != file.npos) file.remove_prefix(at + 1);
  }
  std::string message = "CUDA error: ";
  message.append(cudaGetErrorString(status)).append(", from ");
  message.append(call.substr(0, call.find('('))).append(" at ").append(file);
  message += ':' + std::to_string(line);
  if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorUnsupportedPtxVersion) {
    message += " (build on this machine, or with the all-gpus preset)";
  }
  throw std::runtime_error(message);
}

/// Throws unless a call of the runtime succeeds. A macro, since the message names the call.
#define CUDA_CHECK(call)                                                \
  do {                                                                  \
    if (const cudaError_t checked = (call); checked != cudaSuccess)     \
      ::saturate::throw_cuda_error(checked, #call, __FILE__, __LINE__); \
  } while (false)

/// The answer to a query about a stream or an event.
#define CUDA_IS_DONE(query) ::saturate::is_done(query, #query, __FILE__, __LINE__)

[[nodiscard]] inline bool is_done(cudaError_t status, const char* query, const char* file,
                                  int line) {
  if (status != cudaSuccess && status != cudaErrorNotReady)
    throw_cuda_error(status, query, file, line);
  return status == cudaSuccess;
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
  CUDA_CHECK(cudaMalloc(&data, count * sizeof(T)));
  return DeviceArray<T>(data);
}

template <class T>
[[nodiscard]] PinnedArray<T> pinned_array(std::size_t count) {
  T* data = nullptr;
  CUDA_CHECK(cudaHostAlloc(&data, count * sizeof(T), cudaHostAllocMapped | cudaHostAllocPortable));
  return PinnedArray<T>(data);
}

[[nodiscard]] inline Stream make_stream() {
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return Stream(stream);
}

#ifdef __CUDACC__
/// The calling thread's index in the grid, in 64 bits.
__device__ inline std::size_t grid_index() {
  return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

__device__ inline std::size_t grid_size() { return std::size_t{gridDim.x} * blockDim.x; }
#endif

}  // namespace saturate
