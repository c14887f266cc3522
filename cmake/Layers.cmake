# saturate_layer(NAME FOLDER LIBRARY...) makes the library saturate_NAME, whose code can include
# only the headers in FOLDER and those of the libraries. The root is on no include path: a layer
# has a folder in the build tree that holds a link to its own folder, and nothing else.
function(saturate_layer name folder)
  set(view "${PROJECT_BINARY_DIR}/layers/${name}")
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY "${view}/${parent}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${view}/${folder}" SYMBOLIC)
  add_library(saturate_${name} STATIC)
  target_include_directories(saturate_${name} PUBLIC "${view}")
  target_link_libraries(saturate_${name} PUBLIC ${ARGN})
endfunction()
