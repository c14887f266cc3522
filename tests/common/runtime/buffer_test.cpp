#include <random>

#include "common/runtime/cpu/host_buffer.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"

namespace saturate::test {
namespace {

constexpr Pattern noise = Pattern::noise();

TEST(Pattern, PagesHoldTheWordsThatTheGpuComputes) {
  for (const std::int64_t number : {-1L, 0L, 1L, 1L << 33}) {
    const Pattern::Page page = noise.page(number);
    std::int64_t index = number * std::ssize(page);
    for (const std::uint64_t word : page) ASSERT_EQ(word, noise.word(index++));
  }
}

TEST(Pattern, NoiseIsBalancedInEveryBit) {
  constexpr int words = 1 << 18;
  for (int bit = 0; bit < 64; ++bit) {
    int ones = 0;
    for (int index = 0; index < words; ++index)
      ones += static_cast<int>(noise.word(index) >> bit & 1);
    EXPECT_NEAR(ones, 0.5 * words, 0.01 * words) << "bit " << bit;
  }
}

TEST(HostBuffer, NamesAnyWrongByteInTheDataOrItsMargins) {
  std::mt19937 random(3);
  Team team(this_machine().topology, 3);
  HostMemory memory(this_machine(), team);
  for (int trial = 0; trial < 200; ++trial) {
    const std::size_t size = 1 + random() % 20'000;
    const std::size_t offset = random() % 5000;
    HostBuffer buffer(memory, size, offset);
    std::byte* const data = buffer.view().data();
    ASSERT_EQ(reinterpret_cast<std::uintptr_t>(data) % huge_page, offset);
    buffer.write(noise);
    buffer.expect(noise, noise);

    const auto position = static_cast<std::int64_t>(random() % (size + 2 * Buffer::margin)) -
                          static_cast<std::int64_t>(Buffer::margin);
    data[position] ^= std::byte{1} << random() % 8;
    const bool inside = position >= 0 && position < std::ssize(buffer.view());
    ASSERT_THAT(message_of<std::runtime_error>([&] { buffer.expect(noise, noise); }),
                HasSubstr(fmt::format("byte {}{}", position, inside ? " of" : ", outside")));
  }
}

}  // namespace
}  // namespace saturate::test
