#include "bench/reduce/gpu/adding.cuh"

namespace saturate::reduce {

void launch_sum(const Gpu& gpu, const ByType<SumTiling>::Any& tiling) {
  std::visit([&]<class T>(const SumTiling<T>& typed) { tiles::launch(gpu, typed, Adding<T>()); },
             tiling);
}

}  // namespace saturate::reduce
