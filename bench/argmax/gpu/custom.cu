// Our best argmax on the GPU.

#include "bench/argmax/family.hpp"
#include "bench/argmax/gpu/tile_argmax.cuh"

namespace saturate::argmax {

const Registration registration = variant<Gpu, TileArgmax>({.name = "custom"});

}  // namespace saturate::argmax
