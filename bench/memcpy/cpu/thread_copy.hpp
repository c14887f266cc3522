#pragma once

#include "bench/memcpy/route.hpp"

namespace saturate::copy {

/// A copy on the calling thread.
using ThreadCopy = void (*)(Target, Source);

/// The best that this CPU can run, for a target that is to stay in the caches or else to pass them.
[[nodiscard]] ThreadCopy best_thread_copy(bool into_cache);

}  // namespace saturate::copy
