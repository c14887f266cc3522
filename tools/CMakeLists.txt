# The tools depend on the result format, not on the benchmarks.
add_library(saturate_tools STATIC
  compare_results/builds.cpp
  ../common/analysis/verdicts/commits.cpp
  compare_results/comparison_output.cpp
  ../common/analysis/verdicts/conclusion.cpp
  compare_results/executables.cpp
  ../common/analysis/verdicts/files.cpp
  ../common/analysis/verdicts/fleet.cpp
  compare_results/fleet_output.cpp
  ../common/analysis/verdicts/history.cpp
  compare_results/history_output.cpp
  compare_results/invocation.cpp
  compare_results/libraries.cpp
  ../common/analysis/verdicts/matching.cpp
  compare_results/options.cpp
  compare_results/rounds.cpp
  compare_results/short_runs.cpp
  compare_results/sides.cpp
  compare_results/trial.cpp
  compare_results/turn_taker.cpp
  ../common/analysis/verdicts/verdict.cpp
  ../common/render/document.cpp
  ../common/render/figures.cpp
  ../common/render/table.cpp
  offload_advisor/advice.cpp
  ../common/analysis/offload/measured.cpp
  ../common/analysis/offload/model.cpp
  report_results/bar_charts.cpp
  ../common/render/chart.cpp
  report_results/curve_charts.cpp
  ../common/render/gnuplot.cpp
  report_results/machines.cpp
  report_results/page.cpp
  report_results/report.cpp
  report_results/row_name.cpp
  ../common/analysis/collection.cpp
  ../common/record/commit_order.cpp
  ../common/record/hardware.cpp
  ../common/record/json_file.cpp
  ../common/record/json_faults.cpp
  ../common/record/reader.cpp
  ../common/record/record.cpp
  ../common/record/result_file.cpp
  ../common/record/run_settings.cpp
  ../common/analysis/statistics/estimate.cpp
  ../common/analysis/statistics/noise.cpp
  ../common/analysis/statistics/segments.cpp
  ../common/analysis/statistics/trend.cpp
  ../common/base/git.cpp
  ../common/base/process.cpp)
target_link_libraries(saturate_tools PUBLIC saturate_base PRIVATE Boost::headers PkgConfig::rapidjson)
saturate_precompile(saturate_tools)
if(SATURATE_SANITIZE)  # RapidJSON 1.1.0 adds to a null pointer to find its stack full
  set_source_files_properties(../common/record/json_file.cpp
    PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
endif()

set(tools compare_results offload_advisor report_results)
foreach(tool IN LISTS tools)
  add_executable(${tool} ${tool}/main.cpp)
  target_link_libraries(${tool} PRIVATE saturate_tools)
  add_executable(saturate::${tool} ALIAS ${tool})
endforeach()

add_custom_target(programs DEPENDS saturate saturate_library ${tools})
