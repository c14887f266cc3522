find_package(GTest REQUIRED)
include(GoogleTest)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# Tests may include anything.
include_directories("${PROJECT_SOURCE_DIR}")

add_executable(saturate_toy bench/toy_family.cpp)
target_link_libraries(saturate_toy PRIVATE saturate_main)

add_executable(saturate_faulty)
saturate_sources(saturate_faulty bench/faulty_cpu.cpp bench/faulty_gpu.cu bench/faulty_shapes.cpp)
target_link_libraries(saturate_faulty PRIVATE saturate_main saturate_families)
saturate_optimise_lightly(saturate_faulty)

# saturate with one kernel made slower, for gate/trials.sh.
add_executable(saturate_planted gate/planted_sum.cpp
  "$<FILTER:$<TARGET_OBJECTS:saturate_variants>,EXCLUDE,reduce/cpu/(avx2|neon)\\.cpp>")
target_link_libraries(saturate_planted PRIVATE saturate_main saturate_families)

add_executable(many_rows gate/many_rows.cpp)
target_link_libraries(many_rows PRIVATE benchmark::benchmark)

saturate_add_benchmark(saturate_outside extension/outside.cpp extension/own_families.cpp)
saturate_sources(saturate_outside extension/outside_gpu.cu)

add_library(stand_in_nvml SHARED common/harness/stand_in_nvml.cpp)
set_target_properties(stand_in_nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1)

add_executable(foreign_benchmark tools/compare_results/foreign_benchmark.cpp)
target_link_libraries(foreign_benchmark PRIVATE benchmark::benchmark)

# The same program twice, each with a library of its own that has one name in both.
foreach(scale 1 3)
  add_library(scale_${scale} SHARED tools/compare_results/linked_library.cpp)
  target_compile_definitions(scale_${scale} PRIVATE SCALE=${scale})
  set_target_properties(scale_${scale} PROPERTIES OUTPUT_NAME scale LIBRARY_OUTPUT_DIRECTORY scale_${scale})
  add_executable(linked_${scale} tools/compare_results/linked_benchmark.cpp)
  target_link_libraries(linked_${scale} PRIVATE scale_${scale} benchmark::benchmark)
  target_link_options(linked_${scale} PRIVATE LINKER:--enable-new-dtags)
endforeach()

if(SATURATE_HAS_CUDA)
  add_executable(saturate_on_lesser_gpu bench/lesser_gpu.cu)
  target_link_libraries(saturate_on_lesser_gpu PRIVATE saturate_main saturate_variants)
  target_link_options(saturate_on_lesser_gpu
    PRIVATE LINKER:--wrap=cudaDeviceGetAttribute,--wrap=cudaCtxResetPersistingL2Cache)
endif()

add_executable(without_huge_pages conditions/without_huge_pages.cpp)

# These take Clang, and are built on demand.
foreach(subject flags results system)
  add_executable(fuzz_${subject} EXCLUDE_FROM_ALL fuzz/${subject}.cpp fuzz/entry.cpp)
  target_link_libraries(fuzz_${subject} PRIVATE saturate_variants saturate_tools)
  target_link_options(fuzz_${subject} PRIVATE -fsanitize=fuzzer)
endforeach()

add_executable(saturate_tests)
saturate_sources(saturate_tests
  bench/argmax_cpu_test.cpp
  bench/argmax_gpu_test.cu
  bench/conclusions_test.cpp
  bench/counters_test.cpp
  bench/disturbance_test.cpp
  bench/faults_test.cpp
  bench/full_gpu_test.cpp
  bench/hard_sums_test.cpp
  bench/kernel_batch_test.cu
  bench/mixed_compilers_test.cu
  bench/modes_test.cpp
  bench/pipeline_test.cpp
  bench/program_test.cpp
  bench/row_groups_test.cpp
  bench/row_streams_test.cpp
  bench/shapes_test.cpp
  bench/sweeps_test.cpp
  bench/toy_family_test.cpp
  bench/variants_test.cpp
  bench/vector_sum_test.cpp
  common/base/floats_test.cpp
  common/base/units_test.cpp
  common/harness/attainable_test.cpp
  common/harness/checkup_test.cpp
  common/harness/fastest_method_test.cpp
  common/harness/nvml_test.cpp
  common/harness/options_test.cpp
  common/harness/plan_test.cpp
  common/harness/together_test.cpp
  common/machine/dram_peak_test.cpp
  common/machine/link_test.cpp
  common/machine/machine_test.cpp
  common/record/result_file_test.cpp
  common/record/saved_runs_test.cpp
  common/render/run_table_test.cpp
  common/runtime/buffer_test.cpp
  common/runtime/threads_test.cpp
  extension/outside_test.cpp
  extension/own_family_test.cpp
  support/parsed.cpp
  support/shell.cpp
  tools/compare_results/bisect_test.cpp
  tools/compare_results/executables_test.cpp
  tools/compare_results/files_test.cpp
  tools/compare_results/fleet_test.cpp
  tools/compare_results/history_test.cpp
  tools/compare_results/metric_test.cpp
  tools/compare_results/revisions_test.cpp
  tools/compare_results/simulations_test.cpp
  tools/offload_advisor_test.cpp
  tools/report_results_test.cpp)
target_link_libraries(saturate_tests
  PRIVATE saturate_variants saturate_tools PkgConfig::hwloc GTest::gmock GTest::gtest_main)
target_compile_definitions(saturate_tests PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
saturate_precompile(saturate_tests filesystem gmock/gmock.h rapidjson/document.h random)
saturate_compile_by_folder(saturate_tests)
saturate_optimise_lightly(saturate_tests)
if(SATURATE_SANITIZE)  # as for the programs' own use of RapidJSON
  set_source_files_properties(support/parsed.cpp
    PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
endif()
saturate_without_kernels(bench/kernel_batch_test.cu)
set_source_files_properties(bench/vector_sum_test.cpp
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>")
add_dependencies(saturate_tests programs saturate_faulty saturate_outside saturate_toy foreign_benchmark stand_in_nvml
  linked_1 linked_3 without_huge_pages)
if(SATURATE_HAS_CUDA)
  add_dependencies(saturate_tests saturate_on_lesser_gpu)
endif()
gtest_discover_tests(saturate_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

add_test(NAME Bootstrap COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/tools/bootstrap_test.sh")
foreach(layer base machine runtime record analysis render harness families tools)
  list(APPEND layers "${layer}=-I$<JOIN:$<TARGET_PROPERTY:saturate_${layer},INCLUDE_DIRECTORIES>,|-I>")
endforeach()
if(NOT CMAKE_CROSSCOMPILING)  # it runs the compiler without a toolchain's flags
  add_test(NAME Layers COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/layers_test.sh" "${CMAKE_CXX_COMPILER}" ${layers})
endif()
if(CMAKE_CUDA_HOST_COMPILER_VERSION MATCHES "^12\\.")
  set(objects saturate_variants saturate_families saturate_harness saturate_runtime saturate_library)
  list(TRANSFORM objects REPLACE ".+" "$<FILTER:$<TARGET_OBJECTS:\\0>,EXCLUDE,gch$>")
  add_test(NAME MixedCompilers.ShareNoAmbiguousLambda COMMAND_EXPAND_LISTS
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/bench/mixed_compilers_test.sh" ${objects})
endif()
add_test(NAME Workflows COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/tools/workflows_test.sh"
  "$<TARGET_FILE:compare_results>" "$<TARGET_FILE:foreign_benchmark>")
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING AND NOT SATURATE_SANITIZE)
  add_test(NAME Walk COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/extension/walk_test.sh"
    "${PROJECT_BINARY_DIR}" "${CMAKE_CXX_COMPILER}")
  set_tests_properties(Walk PROPERTIES COST 60)  # the longest starts first
  add_test(NAME Install COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/extension/install_test.sh"
    "${PROJECT_BINARY_DIR}" "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}"
    "-DCMAKE_CUDA_COMPILER=$<IF:$<BOOL:${SATURATE_HAS_CUDA}>,${CMAKE_CUDA_COMPILER},NOTFOUND>")
endif()
