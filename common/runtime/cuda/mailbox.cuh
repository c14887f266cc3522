#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "common/runtime/cuda/gpu.cuh"

namespace saturate {

/// Slots in host memory that a kernel writes and the host polls. That is the quickest way back
/// for a result: microseconds sooner than a stream synchronisation.
template <class T>
class Mailbox {
 public:
  Mailbox(const Gpu& gpu, std::size_t slots) : gpu_(gpu), slots_(pinned_array<Bits>(slots)) {}
  /// A kernel may still be finishing after its result has arrived.
  ~Mailbox() { cudaStreamSynchronize(gpu_.stream()); }

  /// Empties the first `count` slots. The next kernel must store to each of them once.
  [[nodiscard]] T* open(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) slot(i) = empty;
    return reinterpret_cast<T*>(slots_.get());
  }

  /// Waits for a slot. False if the stream runs dry and leaves it empty; throws if a kernel failed.
  [[nodiscard]] bool arrives(std::size_t index) const {
    for (unsigned polls = 1; slot(index) == empty; ++polls) {
      if (polls % polls_per_query == 0 && gpu_.idle()) break;
    }
    return slot(index) != empty;
  }

  [[nodiscard]] T receive(std::size_t index) const {
    // A result may really be the mark for an empty slot.
    const Bits bits = arrives(index) ? slot(index) : empty;
    T value;
    std::memcpy(&value, &bits, sizeof value);
    return value;
  }

 private:
  using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  static_assert(sizeof(T) == sizeof(Bits), "a slot must be written by a single store");

  // A NaN as a float or a double, and an unlikely integer.
  static constexpr auto empty = static_cast<Bits>(0x7FF5'A5A5'7FA5'A5A5);
  static constexpr unsigned polls_per_query = 1U << 20;

  [[nodiscard]] volatile Bits& slot(std::size_t index) const { return slots_[index]; }

  const Gpu& gpu_;
  PinnedArray<Bits> slots_;
};

}  // namespace saturate
