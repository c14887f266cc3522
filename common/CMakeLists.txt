# The first pass fills in all but the commit, which is taken at build time.
set(SATURATE_COMMIT "@SATURATE_COMMIT@")
set(build_info "${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp")
configure_file(build_info.cpp.in "${build_info}.in" @ONLY)
add_custom_target(saturate_commit
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}" "-DINPUT=${build_info}.in"
          "-DOUTPUT=${build_info}" -P "${PROJECT_SOURCE_DIR}/cmake/BuildInfo.cmake"
  BYPRODUCTS "${build_info}" COMMENT "Reading the commit" VERBATIM)

add_library(saturate_common STATIC "${build_info}")
add_dependencies(saturate_common saturate_commit)
saturate_sources(saturate_common
  interrupt.cpp
  output_file.cpp
  registry.cpp
  terminal.cpp
  units.cpp
  cpu/cpu.cpp
  cpu/tbb_arena.cpp
  cpu/team.cpp
  cuda/device_buffer.cu
  cuda/find_gpus.cu
  cuda/gpu.cu
  harness/ceiling.cpp
  harness/filter.cpp
  harness/flag_values.cpp
  harness/group.cpp
  harness/options.cpp
  harness/plan.cpp
  harness/row.cpp
  harness/runner.cpp
  harness/sizes.cpp
  machine/cpu_model.cpp
  machine/dimm_table.cpp
  machine/dram_peak.cpp
  machine/gpu_peak.cpp
  machine/limits.cpp
  machine/machine.cpp
  machine/platforms.cpp
  machine/system_files.cpp
  machine/topology.cpp
  memory/buffer.cpp
  memory/host_buffer.cpp
  memory/pattern.cpp
  report/context.cpp
  report/formats.cpp
  report/info.cpp
  report/outputs.cpp
  report/records.cpp
  report/report.cpp
  report/table.cpp)
if(NOT SATURATE_HAS_CUDA)
  target_sources(saturate_common PRIVATE cuda/no_cuda.cpp)
endif()

target_include_directories(saturate_common PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(saturate_common
  PUBLIC fmt::fmt PkgConfig::jsoncpp TBB::tbb Threads::Threads
  PRIVATE benchmark::benchmark CLI11::CLI11 PkgConfig::hwloc)
