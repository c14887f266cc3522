#include "bench/memcpy/link/pipeline.hpp"

#include <algorithm>
#include <random>

#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"

namespace saturate::test {
namespace {

using copy::Direction;

/// Stands in for a copy engine. It moves a chunk either at once or only when it reports it done,
/// which shows a slot that is used too early or too late.
class SimulatedLink final : public copy::Movers {
 public:
  SimulatedLink(Direction direction, std::size_t bytes, const copy::Ring& ring,
                std::mt19937& random)
      : source(bytes),
        target(bytes),
        up_(direction == Direction::to_gpu),
        ring_(ring.slots * ring.chunk),
        moves_(ring.slots),
        random_(random) {
    std::ranges::generate(source, [&] { return static_cast<char>(random() | 1); });
  }

  void copy_piece(Range piece, std::size_t ring_offset) noexcept override {
    move(piece, ring_offset, up_);
  }

  void start_chunk(Range chunk, std::size_t ring_offset, std::size_t slot) override {
    if (chunk.end > fails_at) throw std::runtime_error("the engine failed");
    EXPECT_FALSE(moves_[slot].busy);
    moves_[slot] = {chunk, ring_offset, true, random_() % 2 == 0};
    if (!moves_[slot].late) move(chunk, ring_offset, !up_);
  }

  bool chunk_done(std::size_t slot) override {
    if (random_() % 4 != 0) return false;
    if (moves_[slot].late) move(moves_[slot].chunk, moves_[slot].ring_offset, !up_);
    moves_[slot].busy = false;
    return true;
  }

  std::vector<char> source;
  std::vector<char> target;
  std::size_t fails_at = SIZE_MAX;

 private:
  struct Move {
    Range chunk;
    std::size_t ring_offset;
    bool busy;
    bool late;
  };

  void move(Range range, std::size_t ring_offset, bool into_ring) {
    char* const in_ring = ring_.data() + ring_offset;
    std::copy_n(into_ring ? source.data() + range.begin : in_ring, range.end - range.begin,
                into_ring ? in_ring : target.data() + range.begin);
  }

  bool up_;
  std::vector<char> ring_;
  std::vector<Move> moves_;
  std::mt19937& random_;
};

TEST(Pipeline, DeliversEveryByteWhateverTheRingAndTheTiming) {
  std::mt19937 random(6);
  for (int trial = 0; trial < 300; ++trial) {
    Team team(this_machine().topology, static_cast<int>(1 + random() % 4));
    const std::size_t piece = 1 + random() % 100;
    const copy::Ring ring{
        .slots = 1 + random() % 4, .chunk = piece * (1 + random() % 8), .piece = piece};
    const Direction direction = trial % 2 == 0 ? Direction::to_gpu : Direction::to_host;
    const std::size_t bytes = 1 + random() % (12 * ring.chunk);
    SimulatedLink link(direction, bytes, ring, random);
    run_pipeline(team, direction, bytes, ring, link);
    ASSERT_TRUE(link.target == link.source) << "trial " << trial;
  }
}

TEST(Pipeline, AFailingEngineReleasesTheThreads) {
  std::mt19937 random(7);
  Team team(this_machine().topology, 3);
  const copy::Ring ring{.slots = 2, .chunk = 40, .piece = 10};
  for (const Direction direction : {Direction::to_gpu, Direction::to_host}) {
    SimulatedLink link(direction, 4000, ring, random);
    link.fails_at = 500;
    EXPECT_THROW(run_pipeline(team, direction, 4000, ring, link), std::runtime_error);
  }
}

}  // namespace
}  // namespace saturate::test
