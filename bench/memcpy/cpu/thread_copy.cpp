#include "bench/memcpy/cpu/thread_copy.hpp"

#include <algorithm>

#include "bench/memcpy/cpu/vector_copy.hpp"

namespace saturate::copy {
namespace {

template <class Isa>
ThreadCopy far_copy() {
  return gains_from_prefetch() ? vector_copy<Isa, prefetched_walk, Store::non_temporal>
                               : vector_copy<Isa, far_walk, Store::non_temporal>;
}

}  // namespace

ThreadCopy best_thread_copy(bool into_cache) {
  if (into_cache || !NarrowIsa::missing().empty()) {
    return [](Target to, Source from) { std::ranges::copy(from, to.data()); };
  }
  return WideIsa::missing().empty() ? far_copy<WideIsa>() : far_copy<NarrowIsa>();
}

}  // namespace saturate::copy
