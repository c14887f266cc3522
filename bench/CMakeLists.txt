saturate_layer(families bench saturate_harness)
saturate_sources(saturate_families
  argmax/family.cpp
  batch/axes.cpp
  batch/family.cu
  batch/kernel_batch.cu
  batch/runtime_batch.cu
  batch/scattered.cu
  contention/family.cu
  fill/family.cpp
  gather/family.cpp
  latency/family.cpp
  memcpy/family.cpp
  memcpy/cpu/thread_copy.cpp
  memcpy/duplex/family.cu
  memcpy/gpu/vector_copy.cu
  memcpy/link/pipeline.cpp
  memcpy/link/transfer.cu
  mix/family.cpp
  pitched/axes.cpp
  pitched/family.cu
  pitched/pack.cu
  pitched/thread_pack.cpp
  ragged/family.cpp
  reduce/family.cpp
  reduce/cpu/team_sum.cpp
  reduce/gpu/tile_sum.cu
  stride/family.cpp
  sums/family.cpp
  triad/family.cpp
  words/words.cpp)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(instruction_sets avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  set(instruction_sets neon)
else()
  message(FATAL_ERROR "saturate runs on x86_64 and aarch64, not on ${CMAKE_SYSTEM_PROCESSOR}")
endif()
foreach(family reduce memcpy fill triad argmax rows columns ragged)
  list(TRANSFORM instruction_sets REPLACE ".+" "${family}/cpu/\\0.cpp" OUTPUT_VARIABLE vector_${family})
endforeach()

# Objects, because an archive would drop files that only register themselves.
# The table follows this order.
add_library(saturate_variants OBJECT)
saturate_sources(saturate_variants
  reduce/cpu/serial.cpp
  reduce/cpu/pstl.cpp
  reduce/cpu/tbb.cpp
  reduce/cpu/simple.cpp
  ${vector_reduce}
  reduce/gpu/thrust.cu
  reduce/gpu/cub.cu
  reduce/gpu/two_pass.cu
  reduce/gpu/custom.cu
  reduce/gpu/resident.cu
  memcpy/cpu/libc.cpp
  memcpy/cpu/pstl.cpp
  ${vector_memcpy}
  memcpy/gpu/runtime.cu
  memcpy/gpu/custom.cu
  fill/cpu/libc.cpp
  ${vector_fill}
  fill/gpu/runtime.cu
  fill/gpu/custom.cu
  triad/cpu/loop.cpp
  ${vector_triad}
  triad/gpu/thrust.cu
  triad/gpu/custom.cu
  latency/cpu.cpp
  latency/loaded_cpu.cpp
  latency/gpu.cu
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
  intensity/link.cu
  argmax/cpu/pstl.cpp
  ${vector_argmax}
  argmax/gpu/cub.cu
  argmax/gpu/custom.cu
  rows/cpu/pstl.cpp
  ${vector_rows}
  rows/gpu/cub.cu
  rows/gpu/custom.cu
  columns/cpu/pstl.cpp
  ${vector_columns}
  columns/gpu/thrust.cu
  columns/gpu/custom.cu
  ragged/cpu/pstl.cpp
  ${vector_ragged}
  ragged/gpu/cub.cu
  ragged/gpu/custom.cu
  contention/alone.cu
  batch/loop.cu
  batch/runtime.cu
  batch/cub.cu
  batch/custom.cu
  pitched/runtime.cu
  pitched/custom.cu
  stride/cpu/loop.cpp
  stride/cpu/custom.cpp
  stride/gpu/custom.cu
  gather/cpu/loop.cpp
  gather/cpu/custom.cpp
  gather/gpu/custom.cu
  mix/cpu/custom.cpp
  mix/gpu/custom.cu
  sustained/custom.cu)
target_link_libraries(saturate_variants PUBLIC saturate_families)
saturate_precompile(saturate_families
  common/harness/registry.hpp common/runtime/cpu/cpu.hpp common/runtime/cpu/simd.hpp)
saturate_without_kernels(
  batch/custom.cu batch/family.cu batch/loop.cu batch/runtime.cu batch/runtime_batch.cu
  contention/alone.cu contention/family.cu
  extension/device_adapter.cu
  fill/gpu/runtime.cu
  memcpy/duplex/engines.cu memcpy/duplex/family.cu memcpy/gpu/runtime.cu memcpy/link/managed.cu
  memcpy/link/pageable.cu memcpy/link/pinned.cu memcpy/link/staged.cu memcpy/link/transfer.cu
  memcpy/peer/runtime.cu
  offload/copy_first.cu offload/cpu.cu offload/cpu_and_gpu.cu offload/cpu_contended.cu
  offload/half_cached.cu offload/overlapped.cu offload/zero_copy.cu
  pitched/custom.cu pitched/family.cu pitched/runtime.cu
  reduce/gpu/custom.cu)

# Apart, so that the tests can put faulty variants under the same program.
add_library(saturate_main OBJECT main.cpp)
target_link_libraries(saturate_main PUBLIC saturate_harness)

add_executable(saturate)
target_link_libraries(saturate PRIVATE saturate_main saturate_variants)

# For other projects. Shared, so that they need neither our libraries' headers nor nvcc.
add_library(saturate_library SHARED)
add_library(saturate::saturate ALIAS saturate_library)
saturate_sources(saturate_library
  extension/device_adapter.cu
  extension/host_adapter.cpp
  extension/kernels.cpp
  extension/no_device_adapter.cpp
  extension/own_family.cpp
  extension/reference.cpp
  extension/run.cpp)
file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/saturate/*.hpp")
target_sources(saturate_library
  PUBLIC FILE_SET HEADERS BASE_DIRS "${PROJECT_SOURCE_DIR}/include" FILES ${headers})
target_compile_features(saturate_library PUBLIC cxx_std_20)
target_link_libraries(saturate_library PRIVATE saturate_variants)
set_target_properties(saturate_library PROPERTIES OUTPUT_NAME saturate DEFINE_SYMBOL ""
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  target_precompile_headers(saturate_variants REUSE_FROM saturate_families)
  target_precompile_headers(saturate_library REUSE_FROM saturate_families)
endif()
