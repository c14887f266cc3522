#include "bench/batch/kernel_batch.cuh"

#include <cub/block/block_scan.cuh>

#include <algorithm>
#include <bit>

#include "common/runtime/cuda/handover.cuh"
#include "common/runtime/cuda/unaligned.cuh"

namespace saturate::batch {
namespace {

// Small enough to share a multiprocessor with other work.
constexpr unsigned block_threads = 256;
constexpr unsigned loads_in_flight = 4;

struct Launch {
  const Piece* list;
  std::size_t count;
  const unsigned* counted;  // in place of `count`, if it is not null
  unsigned group;           // the pieces that a block takes at a time
  unsigned share;           // a piece of over twice as many bytes is cut into parts of this many
  Piece* parts;
  unsigned* part_count;
  unsigned* next_part_count;  // to be cleared
  bool* any_parts;
  LongReads read;
};

/// What a piece has of one aligned vector of the target: its bytes from `begin` to `end`.
class VectorMove {
 public:
  VectorMove() = default;

  __device__ VectorMove(const Piece& piece, unsigned vector, LongReads read) {
    const auto position = static_cast<int>(vector * vector_bytes - misalignment(piece.to));
    to_ = piece.to + position;
    begin_ = static_cast<unsigned>(max(-position, 0));
    end_ = min(static_cast<unsigned>(piece.bytes) - position, unsigned{vector_bytes});
    load_ = UnalignedLoad(piece.from + position, begin_, end_, read);
  }

  /// All lanes must call it together.
  __device__ __forceinline__ void finish() const {
    const uint4 value = load_.value();
    const bool is_whole = end_ - begin_ == vector_bytes;
    if (is_whole) __stcs(reinterpret_cast<uint4*>(to_), value);
    for (unsigned owners = __ballot_sync(all_lanes, !is_whole && end_ > 0); owners != 0;
         owners &= owners - 1) {
      store_part(value, __ffs(owners) - 1);
    }
  }

 private:
  /// A byte to a lane, which makes it one write across the link.
  __device__ __forceinline__ void store_part(uint4 value, int owner) const {
    const auto of_owner = [owner](auto own) { return __shfl_sync(all_lanes, own, owner); };
    const uint4 vector{of_owner(value.x), of_owner(value.y), of_owner(value.z), of_owner(value.w)};
    auto* const to = reinterpret_cast<std::byte*>(of_owner(reinterpret_cast<std::uintptr_t>(to_)));
    const unsigned bytes = of_owner((1U << end_) - (1U << begin_));
    const unsigned byte = lane() < 8 ? __byte_perm(vector.x, vector.y, lane())
                                     : __byte_perm(vector.z, vector.w, lane() % 8);
    if ((bytes >> lane() & 1) != 0) to[lane()] = static_cast<std::byte>(byte);
  }

  UnalignedLoad load_;
  std::byte* to_ = nullptr;
  unsigned begin_ = 0;
  unsigned end_ = 0;
};

__device__ unsigned vectors_of(const Piece& piece) {
  return piece.bytes == 0
             ? 0
             : (misalignment(piece.to) + piece.bytes + vector_bytes - 1) / vector_bytes;
}

/// The last of `count` rising starts that is not past `vector`.
__device__ unsigned piece_of(const unsigned* starts, unsigned count, unsigned vector) {
  unsigned low = 0;
  for (; count > 1; count -= count / 2) {
    if (starts[low + count / 2] <= vector) low += count / 2;
  }
  return low;
}

/// Each warp takes those of its own threads in turn. The cuts fall on lines of the target.
__device__ void cut_into_parts(const Launch& launch, const Piece* pieces, bool is_large) {
  const auto lead_of = [](const Piece& piece) -> std::size_t {
    return misalignment(piece.to, Vectors::alignment);
  };
  const auto parts_of = [&](const Piece& piece) {
    return static_cast<unsigned>((lead_of(piece) + piece.bytes + launch.share - 1) / launch.share);
  };
  const unsigned own_first =
      is_large ? atomicAdd(launch.part_count, parts_of(pieces[threadIdx.x])) : 0;
  if (is_large && own_first == 0) *launch.any_parts = true;
  for (unsigned large = __ballot_sync(all_lanes, is_large); large != 0; large &= large - 1) {
    const int owner = __ffs(large) - 1;
    const Piece piece = pieces[threadIdx.x - lane() + owner];
    Piece* const parts = launch.parts + __shfl_sync(all_lanes, own_first, owner);
    for (unsigned part = lane(); part < parts_of(piece); part += warp_threads) {
      const std::size_t end = std::size_t{part + 1} * launch.share - lead_of(piece);
      const std::size_t begin = part == 0 ? 0 : end - launch.share;
      parts[part] = {piece.to + begin, piece.from + begin, min(end, piece.bytes) - begin};
    }
  }
}

__global__ void __launch_bounds__(block_threads, 4) copy_pieces(Launch launch) {
  using Scan = cub::BlockScan<unsigned, block_threads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Scan::TempStorage storage;
  __shared__ Piece pieces[block_threads];
  __shared__ unsigned starts[block_threads];
  offer_handover();
  await_handover();
  if (grid_index() == 0) *launch.next_part_count = 0;
  const std::size_t count = launch.counted != nullptr ? *launch.counted : launch.count;
  for (std::size_t first = std::size_t{blockIdx.x} * launch.group; first < count;
       first += std::size_t{gridDim.x} * launch.group) {
    // Word by word, which takes the fewest reads across the link.
    const auto own = static_cast<unsigned>(min(count - first, std::size_t{launch.group}));
    for (unsigned i = threadIdx.x; i < own * sizeof(Piece) / 8; i += block_threads)
      reinterpret_cast<std::uint64_t*>(pieces)[i] =
          reinterpret_cast<const std::uint64_t*>(launch.list + first)[i];
    __syncthreads();
    const bool is_large = threadIdx.x < own && pieces[threadIdx.x].bytes > 2 * launch.share;
    cut_into_parts(launch, pieces, is_large);
    unsigned total = 0;
    Scan(storage).ExclusiveSum(threadIdx.x < own && !is_large ? vectors_of(pieces[threadIdx.x]) : 0,
                               starts[threadIdx.x], total);
    __syncthreads();
    for (unsigned next = 0; next < total; next += loads_in_flight * block_threads) {
      VectorMove moves[loads_in_flight];
#pragma unroll
      for (unsigned i = 0; i < loads_in_flight; ++i) {
        const unsigned vector = next + i * block_threads + threadIdx.x;
        if (vector >= total) continue;
        const unsigned piece = piece_of(starts, own, vector);
        moves[i] = VectorMove(pieces[piece], vector - starts[piece], launch.read);
      }
#pragma unroll
      for (const VectorMove& move : moves) move.finish();
    }
    __syncthreads();
  }
}

/// The bytes that a block loads at once.
constexpr std::size_t round_bytes = block_threads * loads_in_flight * vector_bytes;

/// Whole rounds. Several spread the wait for the list, which few blocks cannot hide.
std::size_t share_of(std::size_t bytes, std::optional<unsigned> blocks) {
  if (!blocks) return bytes < 128 * MiB ? round_bytes : 2 * round_bytes;
  return std::clamp(std::bit_floor(bytes / *blocks / 4), round_bytes, 16 * round_bytes);
}

/// As many of `count` pieces as fit into a share, or a few more to fill the last round of loads.
std::size_t group_of(std::size_t count, std::size_t mean, std::size_t share) {
  constexpr std::size_t least_blocks = 4096;
  // A piece that is not aligned touches one vector more.
  const std::size_t room = mean % vector_bytes == 0 ? std::max(mean, vector_bytes)
                                                    : round_up(mean + vector_bytes, vector_bytes);
  if (room >= share) return 1;
  const auto fills_rounds = [room](std::size_t group) {
    return 8 * group * room >= 7 * round_up(group * room, round_bytes);
  };
  std::size_t group = share / room;
  while (count / group > least_blocks && !fills_rounds(group)) ++group;
  return group;
}

}  // namespace

KernelBatch::KernelBatch(const Gpu& gpu, std::size_t most_bytes,
                         std::optional<unsigned> multiprocessors)
    : gpu_(gpu),
      bytes_(most_bytes),
      multiprocessors_(multiprocessors),
      read_(multiprocessors ? LongReads() : LongReads(gpu, most_bytes)),
      share_(share_of(most_bytes, multiprocessors)),
      most_parts_(most_bytes / share_ * 3 / 2 + 2),
      parts_(device_array<Piece>(most_parts_)),
      part_count_(device_array<unsigned>(1)),
      next_part_count_(device_array<unsigned>(1)),
      any_parts_(pinned_array<bool>(1)) {
  CUDA_CHECK(cudaMemsetAsync(part_count_.get(), 0, sizeof(unsigned), gpu.stream()));
}

void KernelBatch::operator()(std::span<const Piece> pieces) {
  if (pieces.empty()) return;
  const std::size_t mean = bytes_ / pieces.size();
  const bool expects_parts = mean > 2 * share_;
  any_parts_[0] = false;
  launch(pieces.data(), pieces.size(), expects_parts ? 8 : group_of(pieces.size(), mean, share_),
         false);
  if (!expects_parts) {
    read_.finish(gpu_);
    if (!any_parts_[0]) return;
  }
  launch(parts_.get(), bytes_ / share_ + std::min(pieces.size(), bytes_ / share_ / 2), 1, true);
  part_count_.swap(next_part_count_);
  read_.finish(gpu_);
}

void KernelBatch::launch(const Piece* list, std::size_t count, std::size_t group,
                         bool of_parts) const {
  group = std::clamp<std::size_t>(group, 1, block_threads);
  const Launch all{list,
                   count,
                   of_parts ? part_count_.get() : nullptr,
                   static_cast<unsigned>(group),
                   static_cast<unsigned>(share_),
                   parts_.get(),
                   part_count_.get(),
                   next_part_count_.get(),
                   any_parts_.get(),
                   read_};
  const auto blocks = static_cast<unsigned>(
      std::min<std::size_t>(divide_up(count, group), multiprocessors_.value_or(1U << 30)));
  launch_for_handover(gpu_, copy_pieces, blocks, block_threads, all);
}

}  // namespace saturate::batch
