// cub::DeviceMemcpy::Batched, which came with CUB 2.1, after one upload of its three lists.

#include <cub/version.cuh>
#if CUB_VERSION >= 200100
#include <cub/device/device_memcpy.cuh>
#endif

#include <cstdint>

#include "bench/batch/family.cuh"
#include "common/runtime/cuda/libraries.cuh"

namespace saturate::batch {
namespace {

/// With a narrow `Size`, there is less to upload and CUB's arithmetic is quicker.
template <class Size>
class Cub {
 public:
  explicit Cub(const Batch& batch)
      : gpu_(batch.gpu),
        count_(batch.pieces.size()),
        bytes_(count_ * (2 * sizeof(void*) + sizeof(Size))),
        on_host_(pinned_array<std::byte>(bytes_)),
        on_gpu_(device_array<std::byte>(bytes_)) {
    const Lists lists = lists_in(on_host_.get());
    for (std::size_t i = 0; i < count_; ++i) {
      lists.from[i] = batch.pieces[i].from;
      lists.to[i] = batch.pieces[i].to;
      lists.bytes[i] = static_cast<Size>(batch.pieces[i].bytes);
    }
  }

  void operator()() {
    gpu_.start_copy(on_gpu_.get(), on_host_.get(), bytes_);
#if CUB_VERSION >= 200100
    const Lists lists = lists_in(on_gpu_.get());
    scratch_.use(gpu_, [&](void* scratch, std::size_t& bytes) {
      CUDA_CHECK(cub::DeviceMemcpy::Batched(scratch, bytes, lists.from, lists.to, lists.bytes,
                                            static_cast<std::uint32_t>(count_), gpu_.stream()));
    });
#endif
    gpu_.wait();
  }

 private:
  struct Lists {
    const void** from;
    void** to;
    Size* bytes;
  };

  [[nodiscard]] Lists lists_in(std::byte* block) const {
    auto** const pointers = reinterpret_cast<void**>(block);
    return {const_cast<const void**>(pointers), pointers + count_,
            reinterpret_cast<Size*>(pointers + 2 * count_)};
  }

  const Gpu& gpu_;
  std::size_t count_;
  std::size_t bytes_;
  PinnedArray<std::byte> on_host_;
  DeviceArray<std::byte> on_gpu_;
  CubScratch scratch_;
};

template <class Size>
std::function<void()> prepare_with(const Batch& batch) {
  return [cub = std::make_shared<Cub<Size>>(batch)] { (*cub)(); };
}

std::function<void()> prepare(const Batch& batch) {
  return batch.bytes < 2 * GiB ? prepare_with<std::uint32_t>(batch)
                               : prepare_with<std::uint64_t>(batch);
}

Variant cub_variant() {
  Variant variant{.name = "cub", .role = Role::library};
  if (CUB_VERSION < 200100)
    variant.missing = [] { return std::string("this build's CUB is older than 2.1"); };
  return variant.needing(GpuFeature::host_pointers);
}

const Everywhere registration(cub_variant(), prepare);

}  // namespace
}  // namespace saturate::batch
