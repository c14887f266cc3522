#include "bench/batch/runtime_batch.cuh"

namespace saturate::batch {

std::string RuntimeBatch::missing() {
  if (CUDART_VERSION < 12080) return "this build's CUDA is older than 12.8";
  int driver = 0;
  cudaDriverGetVersion(&driver);
  return driver > 0 && driver < 12080 ? "the driver's CUDA is older than 12.8" : "";
}

RuntimeBatch::RuntimeBatch(const Gpu& gpu, std::span<const Piece> pieces) : gpu_(gpu) {
  for (const Piece& piece : pieces) {
    to_.push_back(piece.to);
    from_.push_back(const_cast<std::byte*>(piece.from));
    bytes_.push_back(piece.bytes);
  }
}

void RuntimeBatch::operator()() {
#if CUDART_VERSION >= 12080
  cudaMemcpyAttributes attributes{};
  attributes.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  std::size_t first = 0;
#if CUDART_VERSION >= 13000
  CUDA_CHECK(cudaMemcpyBatchAsync(to_.data(), from_.data(), bytes_.data(), bytes_.size(),
                                  &attributes, &first, 1, gpu_.stream()));
#else
  std::size_t failed = 0;
  CUDA_CHECK(cudaMemcpyBatchAsync(to_.data(), from_.data(), bytes_.data(), bytes_.size(),
                                  &attributes, &first, 1, &failed, gpu_.stream()));
#endif
#endif
  gpu_.wait();
}

}  // namespace saturate::batch
