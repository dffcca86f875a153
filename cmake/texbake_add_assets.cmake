# texbake_add_assets(<target> PROJECT <file> [OUTPUT_DIR <directory>] [JOBS <name>...]
#                    [EXCLUDE_FROM_ALL])
#
# Adds a target that keeps the outputs of a texbake project up to date. They go in OUTPUT_DIR, which
# is <target> in the current build directory unless given, and which the target's TEXBAKE_OUTPUT_DIR
# property holds. TEXBAKE_HOST_COMMAND names the texbake to run, as a cross build needs.

# The functions keep these policies, whichever version the caller asks for.
cmake_policy(PUSH)
cmake_policy(VERSION 4.4)

function(_texbake_find_command result)
  if(NOT TEXBAKE_HOST_COMMAND AND TARGET texbake::command AND NOT CMAKE_CROSSCOMPILING)
    set(${result} texbake::command PARENT_SCOPE)
    return()
  endif()
  # CMake's own search paths lead to programs for the target machine.
  find_program(TEXBAKE_HOST_COMMAND texbake NO_CMAKE_FIND_ROOT_PATH NO_PACKAGE_ROOT_PATH
    NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH NO_CMAKE_SYSTEM_PATH
    DOC "A texbake that runs on the machine that builds")
  if(NOT TEXBAKE_HOST_COMMAND)
    message(FATAL_ERROR "texbake_add_assets() needs a texbake that runs on this machine. "
                        "Put one on the PATH, or set TEXBAKE_HOST_COMMAND to its path.")
  endif()
  set(${result} "${TEXBAKE_HOST_COMMAND}" PARENT_SCOPE)
endfunction()

function(texbake_add_assets target)
  cmake_parse_arguments(PARSE_ARGV 1 arg EXCLUDE_FROM_ALL "PROJECT;OUTPUT_DIR" JOBS)
  if(NOT arg_PROJECT OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Usage: texbake_add_assets(<target> PROJECT <file> [OUTPUT_DIR <directory>] "
                        "[JOBS <name>...] [EXCLUDE_FROM_ALL])")
  endif()
  if(NOT arg_OUTPUT_DIR)
    set(arg_OUTPUT_DIR ${target})
  endif()
  cmake_path(ABSOLUTE_PATH arg_PROJECT BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIR BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  list(TRANSFORM arg_JOBS PREPEND --job=)
  _texbake_find_command(command)

  # The command runs in the current build directory. The depfile lists the project file and the rest.
  set(stamp CMakeFiles/${target}.texbake.stamp)
  set(depfile CMakeFiles/${target}.texbake.d)
  # The Makefile generators add each depfile to their copy of the earlier ones. A removed output
  # would stay there, and keep the target out of date for good.
  set(forget_old_depfiles "")
  if(CMAKE_GENERATOR MATCHES "Make")
    set(forget_old_depfiles
      COMMAND "${CMAKE_COMMAND}" -E rm -f CMakeFiles/${target}.dir/compiler_depend.internal)
  endif()
  add_custom_command(OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${stamp}"
    COMMAND "${command}" --project "${arg_PROJECT}" --output-dir "${arg_OUTPUT_DIR}" ${arg_JOBS}
            --depfile ${depfile} --stamp ${stamp}
    ${forget_old_depfiles}
    DEPENDS "${command}"
    DEPFILE "${CMAKE_CURRENT_BINARY_DIR}/${depfile}"
    COMMENT "Baking ${target}"
    VERBATIM)

  set(all ALL)
  if(arg_EXCLUDE_FROM_ALL)
    set(all "")
  endif()
  add_custom_target(${target} ${all} DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/${stamp}")
  set_target_properties(${target} PROPERTIES TEXBAKE_OUTPUT_DIR "${arg_OUTPUT_DIR}")
endfunction()

cmake_policy(POP)
