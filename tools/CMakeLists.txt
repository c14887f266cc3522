# The tools depend on the result format, not on the benchmarks.
add_library(saturate_tools STATIC
  offload_advisor/advice.cpp
  offload_advisor/measured.cpp
  offload_advisor/model.cpp
  results/result_file.cpp)
target_link_libraries(saturate_tools PUBLIC saturate_base)

add_executable(offload_advisor offload_advisor/main.cpp)
target_link_libraries(offload_advisor PRIVATE saturate_tools)

add_custom_target(programs DEPENDS saturate offload_advisor)
