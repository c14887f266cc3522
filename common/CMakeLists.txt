saturate_layer(base common/base fmt::fmt PkgConfig::rapidjson Threads::Threads)
saturate_layer(machine common/machine saturate_base)
saturate_layer(runtime common/runtime saturate_machine TBB::tbb)
saturate_layer(record common/record saturate_base)
saturate_layer(analysis common/analysis saturate_record)
saturate_layer(render common/render saturate_analysis)
saturate_layer(harness common/harness saturate_runtime saturate_render)

target_include_directories(saturate_base PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(saturate_base PRIVATE Boost::headers CLI11::CLI11)
target_link_libraries(saturate_machine PRIVATE PkgConfig::hwloc ${CMAKE_DL_LIBS})
target_link_libraries(saturate_analysis PRIVATE Boost::headers)
target_link_libraries(saturate_harness PRIVATE benchmark::benchmark)

foreach(layer base machine runtime record analysis render harness)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp ${layer}/*.cu)
  saturate_sources(saturate_${layer} ${sources})
  saturate_compile_by_folder(saturate_${layer})
endforeach()
saturate_optimise_lightly(saturate_machine saturate_render)
saturate_without_kernels(runtime/cuda/find_gpus.cu runtime/cuda/gpu.cu runtime/cuda/link.cu)
# In an included file, GCC warns of a base class in an unnamed namespace.
set_source_files_properties(runtime/cpu/tbb_arena.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# CLI11 is large, and reads a few words.
set_source_files_properties(base/flags.cpp PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O1>")
saturate_add_stamped_source(saturate_base base/build_info.cpp.in)

if(SATURATE_SANITIZE)  # RapidJSON 1.1.0 adds to a null pointer to find its stack full
  set_source_files_properties(base/json.cpp record/json_file.cpp
    PROPERTIES COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
endif()
