// The sum with nothing beside it.

#include "bench/contention/family.cuh"

namespace saturate::contention {

const Registration registration = variant({.name = "alone"}, nullptr);

}  // namespace saturate::contention
