#include "common/runtime/cuda/device_buffer.cuh"

#include <bit>

#include "common/runtime/cuda/each_index.cuh"

namespace saturate {
namespace {

struct WriteWord {
  __device__ void operator()(std::size_t index) const { words[index] = image.word(index); }

  std::uint64_t* words;
  Image image;
};

struct WordDiffers {
  __device__ bool operator()(std::size_t index) const { return words[index] != image.word(index); }

  const std::uint64_t* words;
  Image image;
};

Buffer::Storage allocate_on(const Gpu& gpu, std::size_t bytes) {
  gpu.make_current();
  return {device_array<std::uint64_t>(bytes / 8).release(), CudaDeleter<cudaFree>()};
}

}  // namespace

DeviceBuffer::DeviceBuffer(Gpu& gpu, std::size_t size, std::size_t offset, Storage storage)
    : Buffer(storage ? std::move(storage) : allocate_on(gpu, storage_bytes(size, offset)), size,
             offset),
      gpu_(gpu) {}

void DeviceBuffer::copy(void* to, const void* from, std::size_t bytes) const {
  gpu_.make_current();
  gpu_.start_copy(to, from, bytes);
  gpu_.wait();
}

void DeviceBuffer::write_image(const Image& image) {
  for_each_index(gpu_, word_count(), WriteWord{words(), image});
}

std::optional<std::size_t> DeviceBuffer::first_difference(const Image& image) const {
  const auto index = find_index(gpu_, word_count(), WordDiffers{words(), image});
  if (!index) return std::nullopt;
  std::uint64_t word = 0;
  copy(&word, words() + *index, sizeof word);
  return 8 * *index + std::countr_zero(word ^ image.word(*index)) / 8;
}

}  // namespace saturate
