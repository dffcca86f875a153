# Builds for macOS on arm64 with Zig's Clang, which must be on the PATH. Zig has the system's C headers,
# and its linker adds the ad hoc signature that arm64 programs need.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_SYSTEM_VERSION 22)

set(CMAKE_C_COMPILER zig cc -target aarch64-macos.13.0)
set(CMAKE_CXX_COMPILER zig c++ -target aarch64-macos.13.0)
set(CMAKE_AR llvm-ar-22 CACHE STRING "")
set(CMAKE_RANLIB llvm-ranlib-22 CACHE STRING "")
set(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-22 CACHE STRING "")
# Editing a linked file at install time would invalidate its signature.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

# ICU includes this header of the macOS SDK, which Zig lacks.
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/sdk/tzfile.h
  CONTENT "#define TZDIR \"/var/db/timezone/zoneinfo\"\n#define TZDEFAULT \"/etc/localtime\"\n")
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_BINARY_DIR}/sdk)

set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR}/sdk)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
