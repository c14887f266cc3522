#pragma once

#include "bench/pitched/rows.hpp"
#include "common/runtime/cuda/gpu.cuh"

// Both work between any memories that the GPU can reach, and return when the copy is complete.
namespace saturate::pitched {

/// By a kernel in which each thread gathers one aligned vector of the target.
void kernel_pack(const Gpu& gpu, std::byte* to, const Rows& rows);

/// By cudaMemcpy2DAsync.
void runtime_pack(const Gpu& gpu, std::byte* to, const Rows& rows);

}  // namespace saturate::pitched
