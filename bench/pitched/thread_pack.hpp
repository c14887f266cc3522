#pragma once

#include <span>

#include "bench/pitched/rows.hpp"

namespace saturate::pitched {

/// Fills `to` with the packed rows from their byte `position` on, on the calling thread.
void thread_pack(std::span<std::byte> to, const Rows& rows, std::size_t position);

}  // namespace saturate::pitched
