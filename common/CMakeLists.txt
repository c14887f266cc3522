# What every program uses.
add_library(saturate_base STATIC
  base/channel.cpp
  analysis/curve.cpp
  base/filter.cpp
  base/flags.cpp
  base/interrupt.cpp
  base/json.cpp
  base/output_file.cpp
  base/terminal.cpp
  base/units.cpp)
saturate_add_stamped_source(saturate_base base/build_info.cpp.in)
target_include_directories(saturate_base PUBLIC "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(saturate_base PUBLIC fmt::fmt PkgConfig::jsoncpp PRIVATE CLI11::CLI11)

# The harness.
add_library(saturate_common STATIC)
saturate_sources(saturate_common
  runtime/cpu/cpu.cpp
  harness/fastest_method.cpp
  runtime/cpu/host_buffer.cpp
  runtime/cpu/tbb_arena.cpp
  runtime/cpu/team.cpp
  runtime/cuda/device_buffer.cu
  runtime/cuda/find_gpus.cu
  runtime/cuda/gpu.cu
  runtime/cuda/link.cu
  runtime/cuda/time_slices.cu
  analysis/findings/findings.cpp
  analysis/findings/intensity.cpp
  analysis/findings/numa.cpp
  analysis/findings/odd.cpp
  analysis/findings/series.cpp
  analysis/findings/size.cpp
  analysis/findings/threads.cpp
  harness/ceiling.cpp
  harness/configs.cpp
  machine/counters.cpp
  harness/flag_values.cpp
  harness/group.cpp
  harness/launcher.cpp
  harness/neighbours.cpp
  machine/nvml.cpp
  harness/options.cpp
  harness/plan.cpp
  harness/requirement.cpp
  harness/row.cpp
  harness/runner.cpp
  harness/sizes.cpp
  harness/sweep_points.cpp
  harness/together.cpp
  harness/turns.cpp
  machine/cpu_model.cpp
  machine/cpu_use.cpp
  machine/dimm_table.cpp
  machine/dram_peak.cpp
  machine/gpu_peak.cpp
  machine/limits.cpp
  machine/machine.cpp
  machine/pcie.cpp
  machine/platforms.cpp
  machine/system_files.cpp
  machine/topology.cpp
  runtime/buffer.cpp
  runtime/pattern.cpp
  harness/conclusions.cpp
  harness/context.cpp
  record/csv.cpp
  harness/info.cpp
  harness/outputs.cpp
  record/writer.cpp
  harness/report.cpp
  render/run_table.cpp
  harness/registry.cpp)
if(NOT SATURATE_HAS_CUDA)
  target_sources(saturate_common PRIVATE runtime/cuda/no_cuda.cpp)
endif()
target_link_libraries(saturate_common
  PUBLIC saturate_base TBB::tbb Threads::Threads
  PRIVATE benchmark::benchmark PkgConfig::hwloc ${CMAKE_DL_LIBS})
saturate_precompile(saturate_common)
