# Run at every build, as: cmake -DSOURCE_DIR=... -DINPUT=... -DOUTPUT=... -P BuildInfo.cmake
# Fills in the commit. The output is touched only if that has changed.

set(SATURATE_COMMIT unknown)
if(EXISTS "${SOURCE_DIR}/.git")  # or an unpacked archive would take that of a repository around it
  execute_process(
    COMMAND git --no-optional-locks describe --always --abbrev=40 --dirty --exclude=*
    WORKING_DIRECTORY "${SOURCE_DIR}"
    RESULT_VARIABLE status OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(status EQUAL 0)
    set(SATURATE_COMMIT "${commit}")
  endif()
endif()
configure_file("${INPUT}" "${OUTPUT}" @ONLY)
