#include "bench/memcpy/cpu/thread_copy.hpp"

#include <algorithm>

#include "bench/memcpy/cpu/vector_copy.hpp"

namespace saturate::copy {

ThreadCopy best_thread_copy(bool into_cache) {
  if (into_cache || !Avx2::missing().empty()) {
    return [](Target to, Source from) { std::ranges::copy(from, to.data()); };
  }
  return Avx512::missing().empty() ? vector_copy<Avx512, far_walk, Store::non_temporal>
                                   : vector_copy<Avx2, far_walk, Store::non_temporal>;
}

}  // namespace saturate::copy
