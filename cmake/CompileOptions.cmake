# Designated initialisers leave fields out on purpose.
set(warnings -Wall -Wextra -Wno-missing-field-initializers)
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:${warnings};-Wpedantic;-Wconversion>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=$<JOIN:${warnings},$<COMMA>>>"
  # The unseq policies vectorize only with this; it links no OpenMP runtime.
  "$<$<COMPILE_LANGUAGE:CXX>:-fopenmp-simd>"
  # Small loops run at a speed that depends on where unrelated changes happen to put them.
  "$<$<COMPILE_LANGUAGE:CXX>:-falign-loops=64>")

# Another project's build type is for its own code. Ours is what that is measured against.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_compile_options(-O3)
  add_compile_definitions(NDEBUG)
endif()

if(SATURATE_SANITIZE)
  set(sanitizers -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitizers};-D_GLIBCXX_ASSERTIONS>")
  # The instrumentation makes GCC see uninitialised values in <regex>.
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized>")
  # And it keeps Clang from vectorizing the loops of the parallel STL.
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-pass-failed>")
  add_link_options(${sanitizers})
endif()

# For code that is neither timed nor waited for. A fuller optimisation only lengthens the build.
function(saturate_optimise_lightly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE "$<$<AND:$<CONFIG:Release>,$<COMPILE_LANGUAGE:CXX>>:-O1>")
  endforeach()
endfunction()

# Compiles the files of each folder as one, in half the time. So their own names must differ.
function(saturate_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    # Clang's analyser looks into included sources only from a file that has this word in its name.
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "UnifiedSource_${folder}")
  endforeach()
endfunction()

# Parses the headers that most of a target's C++ files include, and any others given, only once.
function(saturate_precompile target)
  foreach(header algorithm functional map memory optional set span string vector
                 fmt/format.h fmt/ranges.h ${ARGN})
    target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
  endforeach()
endfunction()
