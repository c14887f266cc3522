add_library(saturate_families STATIC)
saturate_sources(saturate_families
  fill/family.cpp
  memcpy/family.cpp
  memcpy/cpu/thread_copy.cpp
  memcpy/duplex/family.cu
  memcpy/gpu/vector_copy.cu
  memcpy/link/pipeline.cpp
  memcpy/link/transfer.cu
  reduce/data.cpp
  reduce/family.cpp
  reduce/cpu/team_sum.cpp
  triad/family.cpp)
target_link_libraries(saturate_families PUBLIC saturate_common)

# Objects, because an archive would drop files that only register themselves.
# The table follows this order.
add_library(saturate_variants OBJECT)
saturate_sources(saturate_variants
  reduce/cpu/serial.cpp
  reduce/cpu/pstl.cpp
  reduce/cpu/tbb.cpp
  reduce/cpu/avx2_simple.cpp
  reduce/cpu/avx2.cpp
  reduce/cpu/avx512.cpp
  reduce/gpu/thrust.cu
  reduce/gpu/cub.cu
  reduce/gpu/two_pass.cu
  reduce/gpu/custom.cu
  memcpy/cpu/libc.cpp
  memcpy/cpu/pstl.cpp
  memcpy/cpu/avx2.cpp
  memcpy/cpu/avx512.cpp
  memcpy/gpu/runtime.cu
  memcpy/gpu/custom.cu
  fill/cpu/libc.cpp
  fill/cpu/avx2.cpp
  fill/cpu/avx512.cpp
  fill/gpu/runtime.cu
  fill/gpu/custom.cu
  triad/cpu/loop.cpp
  triad/cpu/avx2.cpp
  triad/cpu/avx512.cpp
  latency/chase.cpp
  memcpy/link/pageable.cu
  memcpy/link/pinned.cu
  memcpy/link/kernel.cu
  memcpy/link/managed.cu
  memcpy/link/staged.cu
  memcpy/duplex/engines.cu
  memcpy/duplex/kernel.cu
  memcpy/peer/runtime.cu
  offload/cpu.cu
  offload/cpu_contended.cu
  offload/copy_first.cu
  offload/overlapped.cu
  offload/zero_copy.cu
  offload/half_cached.cu
  offload/cpu_and_gpu.cu
  intensity/cpu.cpp
  intensity/link.cu)
target_link_libraries(saturate_variants PUBLIC saturate_families)

# Apart, so that the tests can put faulty variants under the same program.
add_library(saturate_main OBJECT main.cpp)
target_link_libraries(saturate_main PUBLIC saturate_common)

add_executable(saturate)
target_link_libraries(saturate PRIVATE saturate_main saturate_variants)
