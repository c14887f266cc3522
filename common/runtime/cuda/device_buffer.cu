#include "common/runtime/cuda/device_buffer.cuh"

namespace saturate {
namespace {

constexpr unsigned block_threads = 256;
constexpr unsigned blocks_per_multiprocessor = 8;

using Index = unsigned long long;  // what atomicMin takes

__global__ void write_words(std::uint64_t* words, std::size_t count, Image image) {
  for (std::size_t i = grid_index(); i < count; i += grid_size()) words[i] = image.word(i);
}

__global__ void find_difference(const std::uint64_t* words, std::size_t count, Image image,
                                Index* first) {
  for (std::size_t i = grid_index(); i < count; i += grid_size()) {
    if (const std::uint64_t wrong_bits = words[i] ^ image.word(i); wrong_bits != 0) {
      atomicMin(first, Index{8 * i + (__ffsll(static_cast<long long>(wrong_bits)) - 1) / 8});
      return;
    }
  }
}

Buffer::Storage allocate_on(const Gpu& gpu, std::size_t bytes) {
  gpu.make_current();
  return {device_array<std::uint64_t>(bytes / 8).release(), CudaDeleter<cudaFree>()};
}

}  // namespace

DeviceBuffer::DeviceBuffer(Gpu& gpu, std::size_t size, std::size_t offset, Storage storage)
    : Buffer(storage ? std::move(storage) : allocate_on(gpu, storage_bytes(size, offset)), size,
             offset),
      gpu_(gpu) {}

void DeviceBuffer::write_image(const Image& image) {
  gpu_.make_current();
  const unsigned blocks = gpu_.multiprocessors() * blocks_per_multiprocessor;
  write_words<<<blocks, block_threads, 0, gpu_.stream()>>>(words(), word_count(), image);
  gpu_.wait();
}

std::optional<std::size_t> DeviceBuffer::first_difference(const Image& image) const {
  gpu_.make_current();
  const auto first = device_array<Index>(1);
  CUDA_CHECK(cudaMemsetAsync(first.get(), 0xFF, sizeof(Index), gpu_.stream()));
  const unsigned blocks = gpu_.multiprocessors() * blocks_per_multiprocessor;
  find_difference<<<blocks, block_threads, 0, gpu_.stream()>>>(words(), word_count(), image,
                                                               first.get());
  Index position = 0;
  gpu_.start_copy(&position, first.get(), sizeof position);
  gpu_.wait();
  return position == ~Index{0} ? std::nullopt : std::optional<std::size_t>(position);
}

}  // namespace saturate
