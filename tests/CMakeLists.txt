find_package(GTest REQUIRED)
include(GoogleTest)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_executable(saturate_faulty)
saturate_sources(saturate_faulty bench/faulty_cpu.cpp bench/faulty_gpu.cu)
target_link_libraries(saturate_faulty PRIVATE saturate_main saturate_families)

add_executable(saturate_tests)
saturate_sources(saturate_tests
  bench/conclusions_test.cpp
  bench/faults_test.cpp
  bench/mixed_compilers_test.cu
  bench/pipeline_test.cpp
  bench/program_test.cpp
  bench/variants_test.cpp
  bench/vector_sum_test.cpp
  common/cpu/threads_test.cpp
  common/harness/options_test.cpp
  common/harness/plan_test.cpp
  common/harness/together_test.cpp
  common/machine/link_test.cpp
  common/machine/machine_test.cpp
  common/memory/buffer_test.cpp
  common/report/table_test.cpp
  common/units_test.cpp
  support/shell.cpp
  tools/offload_advisor_test.cpp)
target_link_libraries(saturate_tests
  PRIVATE saturate_variants saturate_tools PkgConfig::hwloc GTest::gmock GTest::gtest_main)
add_dependencies(saturate_tests programs saturate_faulty)
gtest_discover_tests(saturate_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

add_test(NAME Bootstrap COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/tools/bootstrap_test.sh")
