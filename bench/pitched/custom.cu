// Our best pitched copy: a kernel, unless the link has a quicker way for the shape.

#include "bench/memcpy/link/staging.cuh"
#include "bench/pitched/family.cuh"
#include "bench/pitched/pack.cuh"
#include "bench/pitched/thread_pack.hpp"

namespace saturate::pitched {
namespace {

bool is_aligned(const Rows& rows, std::size_t bytes) {
  return (rows.width | rows.pitch) % bytes == 0 && bytes_to_alignment(rows.first, bytes) == 0;
}

/// A copy engine starts sooner than a kernel, but pays for each row and for each broken line.
bool engine_fills_link(const Rows& rows) {
  constexpr std::size_t line = 128;
  return rows.count <= 1024 || rows.width >= (is_aligned(rows, line) ? 2 : 7) * line;
}

/// A kernel that uploads pays for each broken sector, and so falls behind the engine too.
bool engine_beats_kernel(const Rows& rows) { return rows.width > 64 && !is_aligned(rows, 32); }

/// It takes many threads to keep up with the link, and some time to fill their ring.
bool suits_threads(const Team& team, const Rows& rows) {
  return team.size() >= 8 && rows.bytes() >= (rows.width < 64 ? 8 : 32) * MiB;
}

std::function<void()> by_staging(const Ends& ends, const Rows& rows) {
  const auto staging =
      std::make_shared<copy::Staging>(*ends.link, copy::Direction::to_gpu, rows.bytes());
  return [staging, to = ends.to(), rows] {
    (*staging)(to, [&rows](Range piece, copy::Target in_ring) {
      thread_pack(in_ring, rows, piece.begin);
    });
  };
}

std::function<void()> prepare(const Ends& ends, const Rows& rows) {
  const auto by = [&](auto pack) {
    return [pack, &ends, rows] { pack(ends.gpu, ends.to(), rows); };
  };
  if (ends.link == nullptr) return by(kernel_pack);
  if (engine_fills_link(rows)) return by(runtime_pack);
  if (ends.to_host) return by(kernel_pack);
  if (suits_threads(ends.link->team(), rows)) return by_staging(ends, rows);
  return by(engine_beats_kernel(rows) ? runtime_pack : kernel_pack);
}

const Everywhere registration(Variant{.name = "custom"}.needing(GpuFeature::host_pointers),
                              prepare);

}  // namespace
}  // namespace saturate::pitched
