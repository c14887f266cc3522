// Managed memory, prefetched. Before each call it is moved back, which is not timed.

#include "bench/memcpy/link/transfer.cuh"
#include "common/runtime/cuda/device_buffer.cuh"

namespace saturate::copy {
namespace {

/// One managed allocation, as the CPUs and as the GPU see it.
class Views {
 public:
  /// It is written on the side that `back` leads to: pages that never were have nothing to move.
  Views(Link& link, const Axes& axes, Direction back)
      : gpu_(link.gpu()),
        storage_(allocate(Buffer::storage_bytes(axes.size(), axes.offset()))),
        on_host_(link.pageable(), axes.size(), axes.offset(), storage_),
        on_gpu_(gpu_, axes.size(), axes.offset(), storage_) {
    move(back);
    after(back).write(Pattern::noise());
  }

  /// The view from the side that data going in `direction` arrives at.
  [[nodiscard]] Buffer& after(Direction direction) {
    return direction == Direction::to_gpu ? static_cast<Buffer&>(on_gpu_) : on_host_;
  }

  void move(Direction direction) const {
    const Target data = on_host_.view();
    const bool to_gpu = direction == Direction::to_gpu;
#if CUDART_VERSION >= 13000
    cudaMemLocation where{to_gpu ? cudaMemLocationTypeDevice : cudaMemLocationTypeHost};
    where.id = gpu_.device();
    CUDA_CHECK(cudaMemPrefetchAsync(data.data(), data.size(), where, 0, gpu_.stream()));
#else
    CUDA_CHECK(cudaMemPrefetchAsync(data.data(), data.size(),
                                    to_gpu ? gpu_.device() : cudaCpuDeviceId, gpu_.stream()));
#endif
    gpu_.wait();
  }

 private:
  /// The data starts on a huge page, the unit that the driver migrates in.
  static Buffer::Storage allocate(std::size_t bytes) {
    std::byte* start = nullptr;
    CUDA_CHECK(cudaMallocManaged(&start, bytes + huge_page));
    const std::shared_ptr<std::byte> owner(start, CudaDeleter<cudaFree>());
    return {owner, reinterpret_cast<std::uint64_t*>(
                       start + bytes_to_alignment(start + Buffer::margin, huge_page))};
  }

  Gpu& gpu_;
  Buffer::Storage storage_;
  HostBuffer on_host_;
  DeviceBuffer on_gpu_;
};

class Migration : public Workload {
 public:
  Migration(Stage& stage, Direction direction)
      : stage_(stage),
        there_(direction),
        back_(direction == Direction::to_gpu ? Direction::to_host : Direction::to_gpu) {}

  void check() override {
    begin();
    reset();
    run();
    views_->after(there_).expect(Pattern::noise(), Pattern::noise());
  }

  void begin() override {
    views_ = &stage_.exclusive<Views>(stage_.on<Link>(), stage_.axes, back_);
  }
  [[nodiscard]] bool needs_reset() const override { return true; }
  void reset() override { views_->move(back_); }
  void run() override { views_->move(there_); }

 private:
  Stage& stage_;
  Direction there_;
  Direction back_;
  Views* views_ = nullptr;
};

const BothWays registration(
    Variant{.name = "managed", .role = Role::library}.needing(GpuFeature::managed_prefetch),
    [](Stage& stage, Direction direction) -> std::unique_ptr<Workload> {
      return std::make_unique<Migration>(stage, direction);
    });

}  // namespace
}  // namespace saturate::copy
