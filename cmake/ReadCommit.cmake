# Run at every build, as: cmake -DSOURCE_DIR=... -DINPUT=... -DOUTPUT=... -P ReadCommit.cmake
# Fills in the commit. The output is touched only if that has changed.

function(ask_git)
  execute_process(COMMAND git --no-optional-locks ${ARGN} WORKING_DIRECTORY "${SOURCE_DIR}"
                  OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(answer "${answer}" PARENT_SCOPE)
endfunction()

# An unpacked archive must not take the commit of a repository around it.
ask_git(ls-files CMakeLists.txt)
if(answer)
  ask_git(describe --always --abbrev=40 --dirty --exclude=*)
endif()
set(SATURATE_COMMIT "${answer}")
if(SATURATE_COMMIT STREQUAL "")
  set(SATURATE_COMMIT unknown)
endif()
configure_file("${INPUT}" "${OUTPUT}" @ONLY)
