// The family's pieces are all of one size, but the kernel takes any mix.

#include "bench/batch/kernel_batch.cuh"

#include <algorithm>
#include <random>

#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"

namespace saturate::test {
namespace {

TEST(GpuBatch, CopiesAnyMixOfSizesAndAlignments) {
  if (this_machine().gpus.devices.empty()) GTEST_SKIP() << this_machine().gpus.why_none;
  constexpr std::size_t room = 6 * MiB;
  constexpr std::size_t most_pieces = 3000;
  const Gpu gpu(0);
  std::mt19937_64 random(9);
  const auto source = pinned_array<std::byte>(room);
  const auto target = pinned_array<std::byte>(room);
  const auto pieces = pinned_array<batch::Piece>(most_pieces);
  std::generate_n(source.get(), room, [&] { return static_cast<std::byte>(random() | 1); });
  for (unsigned round = 0; round < 24; ++round) {
    std::vector<std::byte> expected(room);
    std::ranges::copy(expected, target.get());
    std::size_t count = 0;
    std::size_t total = 0;
    // From hardly any large pieces among the small ones to nothing else.
    for (std::size_t next = random() % 40; count < most_pieces;) {
      const bool large = random() % (1U << round % 12) == 0;
      const std::size_t bytes = large ? random() % MiB >> random() % 7 : random() % 70;
      if (next + bytes > room) break;
      pieces[count++] = {&target[next], &source[random() % (room - bytes)], bytes};
      std::copy_n(pieces[count - 1].from, bytes, &expected[next]);
      total += bytes;
      next += bytes + random() % 3;
    }
    std::shuffle(pieces.get(), pieces.get() + count, random);
    batch::KernelBatch kernel(gpu, total, round < 12 ? std::nullopt : std::optional(round - 11));
    kernel({pieces.get(), count});
    ASSERT_TRUE(std::equal(expected.begin(), expected.end(), target.get())) << round;
  }
}

}  // namespace
}  // namespace saturate::test
