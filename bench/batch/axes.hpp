#pragma once

#include <array>
#include <cstddef>

#include "common/harness/family.hpp"

// What `batch` and `pitched` share: copies of many pieces, within a GPU or across its link. They
// count the pieces' bytes as `memcpy` does, and neither the gaps nor a list.
namespace saturate::batch {

inline constexpr Place upload_place{"h2d", Bound::link, Threads::none, GpuSets::each};
inline constexpr Place download_place{"d2h", Bound::link, Threads::none, GpuSets::each};
inline constexpr std::array places{gpu_place, upload_place, download_place};

/// The bytes of `axis`, or the whole size if that is less.
[[nodiscard]] std::size_t bytes_of(const Axes& axes, const char* axis);

/// `moved` gives the bytes of all pieces, and `beside` what more the family needs at either end.
[[nodiscard]] Family scattered_family(const char* name, const Place& place,
                                      std::size_t (*moved)(const Axes&),
                                      std::size_t (*beside)(const Axes&));

[[nodiscard]] Axis piece_axis();
[[nodiscard]] Axis multiprocessors_axis();

[[nodiscard]] Family family(const Place& place);

}  // namespace saturate::batch
