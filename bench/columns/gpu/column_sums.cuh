#pragma once

// Our best column sums on the GPU. A thread keeps to one vector's worth of columns, and goes down
// every n-th row, so that all threads together read one compact window of memory. A narrow matrix
// is read as a wider one, whose rows each hold several of its own. All additions are in a fixed
// order.

#include <algorithm>
#include <numeric>

#include "bench/columns/gpu/fold.cuh"
#include "bench/sums/gpu/short_rows.cuh"
#include "common/runtime/cuda/unaligned.cuh"

namespace saturate::columns {
namespace bands {

constexpr unsigned block_threads = 256;
constexpr unsigned loads_in_flight = 6;
constexpr unsigned resident_blocks = 3;
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
constexpr unsigned full_occupancy = 8;
#else
constexpr unsigned full_occupancy = 4;
#endif

/// Band `b` is the rows `b`, `b + count` and so on of the wide matrix, whose last row may be short.
struct Bands {
  std::size_t values;
  std::size_t width;
  std::size_t vectors;  // of a row; the last may reach into the next
  std::size_t count;
  std::size_t pitch;  // of the bands' sums, and as many as are stored
};

template <class T>
struct ThreadSums {
  static constexpr unsigned count = Unpacked<T>::count;

  template <unsigned Loads>
  __device__ __forceinline__ void add(const T* from, std::size_t step) {
    UnalignedLoad loads[Loads];
#pragma unroll
    for (unsigned i = 0; i < Loads; ++i) loads[i] = UnalignedLoad(from + i * step);
#pragma unroll
    for (const UnalignedLoad& load : loads) {
      const uint4 vector = load.value();
      for (unsigned i = 0; i < count; ++i) sums[i] += float_in<T>(vector, i);
    }
  }

  __device__ __forceinline__ void store(float* to, std::size_t room) const {
    if (room >= count && misalignment(to) == 0) {
#pragma unroll
      for (unsigned i = 0; i < count; i += 4)
        __stcs(reinterpret_cast<float4*>(to + i), {sums[i], sums[i + 1], sums[i + 2], sums[i + 3]});
    } else {
#pragma unroll
      for (unsigned i = 0; i < count; ++i) {
        if (i < room) to[i] = sums[i];
      }
    }
  }

  float sums[count]{};
};

/// With few rows there are no loads to overlap, and more threads must make up for it.
template <class T, unsigned Loads>
__global__ void __launch_bounds__(block_threads, Loads == 1 ? full_occupancy : resident_blocks)
    sum_bands(const T* values, Bands bands, float* sums) {
  constexpr unsigned per_vector = Unpacked<T>::count;
  const std::size_t step = bands.count * bands.width;
  const std::size_t jobs = bands.count * bands.vectors;
  for (std::size_t first = std::size_t{blockIdx.x} * block_threads; first < jobs;
       first += grid_size()) {
    // Spare threads repeat the last job, so that all come to the barrier.
    const std::size_t job = min(first + threadIdx.x, jobs - 1);
    const std::size_t band = job / bands.vectors;
    const std::size_t column = (job - band * bands.vectors) * per_vector;
    ThreadSums<T> own;
    std::size_t next = band * bands.width + column;
    // Neighbouring warps share sectors, which they would each fetch if they drifted apart.
#pragma unroll 1
    for (; Loads > 1 && __syncthreads_and(next + (Loads - 1) * step + per_vector <= bands.values);
         next += Loads * step)
      own.template add<Loads>(values + next, step);
#pragma unroll 1
    for (; next + per_vector <= bands.values; next += step)
      own.template add<1>(values + next, step);
    if (next < bands.values) {
#pragma unroll
      for (unsigned i = 0; i < per_vector; ++i) {
        if (next + i < bands.values) own.sums[i] += values[next + i];
      }
    }
    if (first + threadIdx.x < jobs)
      own.store(sums + band * bands.pitch + column, bands.pitch - column);
  }
}

}  // namespace bands

template <class T>
class ColumnSums {
 public:
  ColumnSums(const Gpu& gpu, const sums::Matrix& shape)
      : gpu_(gpu),
        shape_(shape),
        resident_(gpu.multiprocessors() * bands::resident_blocks * bands::block_threads),
        bands_(cut_into_bands()),
        fold_(is_small() ? Fold(shape.rows, shape.length, shape.length) : fold_of_bands()),
        band_sums_(
            device_array<float>(is_small() || is_direct() ? 0 : bands_.count * bands_.pitch)),
        scratch_(device_array<float>(fold_.bands > 1 ? 2 * fold_.bands * shape.length : 0)) {}

  /// It returns when the sums are in memory.
  void operator()(const T* values, float* sums) const {
    // The columns of one row are rows of one value.
    if (shape_.rows == 1 && start_short_rows(gpu_, values, sums::Matrix{shape_.length, 1}, sums))
      return gpu_.wait();
    if (is_small()) {
      start_fold(gpu_, values, fold_, scratch_.get(), sums);
    } else if (is_direct()) {
      start_bands(values, sums);
    } else {
      start_bands(values, band_sums_.get());
      start_fold<float>(gpu_, band_sums_.get(), fold_, scratch_.get(), sums);
    }
    gpu_.wait();
  }

 private:
  static constexpr std::size_t per_vector = Unpacked<T>::count;

  /// A launch takes longer than the reading does, so the fewest win.
  [[nodiscard]] bool is_small() const { return shape_.values() <= 4 * MiB; }
  /// Whether the bands' sums are the results already.
  [[nodiscard]] bool is_direct() const {
    return bands_.count == 1 && bands_.width == shape_.length;
  }

  [[nodiscard]] bands::Bands cut_into_bands() const {
    const std::size_t whole_lines = std::lcm(shape_.length, Vectors::alignment / sizeof(T));
    const std::size_t width =
        whole_lines / per_vector <= resident_ / 8 ? whole_lines : shape_.length;
    const std::size_t vectors = divide_up(width, per_vector);
    const std::size_t rows = divide_up(shape_.values(), width);
    // Wide bands fill the GPU only roughly, unless each thread takes several in turn.
    const std::size_t in_one_turn = std::min(resident_ / vectors, rows / 8);
    const std::size_t in_four_turns = std::min(4 * resident_ / vectors, rows / 512);
    const std::size_t count =
        std::max({std::size_t{1}, in_one_turn, in_one_turn < 6 ? in_four_turns : 0});
    return {shape_.values(), width, vectors, count, count == 1 ? width : vectors * per_vector};
  }

  [[nodiscard]] Fold fold_of_bands() const {
    const std::size_t joined = bands_.width / shape_.length;
    return {bands_.count * joined, shape_.length, joined == 1 ? bands_.pitch : shape_.length};
  }

  void start_bands(const T* values, float* sums) const {
    using namespace bands;
    const std::size_t jobs = bands_.count * bands_.vectors;
    // A last turn of only a few long jobs would leave the memory idle.
    const std::size_t turns = jobs > 16 * resident_ ? 1 : divide_up(jobs, resident_);
    const auto kernel = shape_.rows < 32 ? sum_bands<T, 1> : sum_bands<T, loads_in_flight>;
    kernel<<<divide_up(jobs, turns * block_threads), block_threads, 0, gpu_.stream()>>>(
        values, bands_, sums);
  }

  const Gpu& gpu_;
  sums::Matrix shape_;
  std::size_t resident_;  // threads
  bands::Bands bands_;
  Fold fold_;
  DeviceArray<float> band_sums_;
  DeviceArray<float> scratch_;
};

}  // namespace saturate::columns
