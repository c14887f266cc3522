#include "bench/memcpy/cpu/thread_copy.hpp"

#include <algorithm>

#include "bench/memcpy/cpu/vector_copy.hpp"

namespace saturate::copy {

ThreadCopy best_thread_copy(bool into_cache) {
  if (into_cache || !NarrowIsa::missing().empty()) {
    return [](Target to, Source from) { std::ranges::copy(from, to.data()); };
  }
  return WideIsa::missing().empty() ? vector_copy<WideIsa, far_walk, Store::non_temporal>
                                    : vector_copy<NarrowIsa, far_walk, Store::non_temporal>;
}

}  // namespace saturate::copy
