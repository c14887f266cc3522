#pragma once

#include <functional>

#include "bench/batch/scattered.cuh"
#include "bench/pitched/rows.hpp"

/// Copies of a pitched source into a packed target.
namespace saturate::pitched {

using batch::Ends;

/// Gives a call that returns when the copy is complete.
using Prepare = std::function<void()> (*)(const Ends&, const Rows&);

/// Registers a variant in each place.
struct Everywhere {
  Everywhere(const Variant& variant, Prepare prepare);
};

}  // namespace saturate::pitched
