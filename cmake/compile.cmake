# How texbake's own code is compiled. None of it reaches a consumer.

set(min_version_GNU 16)
set(min_version_Clang 20)
if(CMAKE_C_COMPILER_ID STREQUAL MSVC
   OR CMAKE_C_COMPILER_VERSION VERSION_LESS "${min_version_${CMAKE_C_COMPILER_ID}}")
  message(FATAL_ERROR
    "texbake is written in C23 and needs GCC ${min_version_GNU} or Clang ${min_version_Clang}, but the C "
    "compiler is ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. Install a newer one, delete "
    "${CMAKE_BINARY_DIR}/CMakeCache.txt and run the same command again:\n"
    "  Debian, Ubuntu:  sudo apt install clang-22; export CC=clang-22 CXX=clang++-22\n"
    "  macOS:           brew install gcc; export CC=gcc-16 CXX=g++-16\n"
    "  Visual Studio:   add \"C++ Clang tools for Windows\" in its installer; pass -T ClangCL to cmake\n"
    "The self-contained command and shared library need no compiler; see docs/installing.md.")
endif()

# From here on, MSVC means clang-cl.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  set(TEXBAKE_GNU_FLAGS ON)
endif()

# Sets TEXBAKE_AVX2_FLAGS if kernels can be built for AVX2.
if(MSVC AND CMAKE_C_COMPILER_ARCHITECTURE_ID STREQUAL x64)
  set(TEXBAKE_AVX2_FLAGS /arch:AVX2)
elseif(TEXBAKE_GNU_FLAGS)
  include(CheckSymbolExists)
  check_symbol_exists(__x86_64__ "" TEXBAKE_IS_X86_64)
  if(TEXBAKE_IS_X86_64 AND WIN32 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    # On Windows gcc spills 32-byte vectors to a stack that it aligns to 16.
    include(CheckCCompilerFlag)
    check_c_compiler_flag(-Wa,-muse-unaligned-vector-move TEXBAKE_CAN_MOVE_UNALIGNED)
    if(TEXBAKE_CAN_MOVE_UNALIGNED)
      set(TEXBAKE_AVX2_FLAGS -mavx2 -Wa,-muse-unaligned-vector-move)
    endif()
  elseif(TEXBAKE_IS_X86_64)
    set(TEXBAKE_AVX2_FLAGS -mavx2)
  endif()
endif()

# Says what the system's headers are to declare.
function(_texbake_choose_system_features target)
  if(WIN32)
    # The standard's string functions, and a printf() that knows %zu.
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS
      $<$<BOOL:${MINGW}>:__USE_MINGW_ANSI_STDIO=1>)
  elseif(APPLE)
    target_compile_definitions(${target} PRIVATE _DARWIN_C_SOURCE)
  else()
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
  endif()
endfunction()

# Gives a target the language, warnings, sanitizers and private include paths of the project.
function(texbake_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 23 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
  target_include_directories(${target} PRIVATE ${texbake_SOURCE_DIR}/src ${texbake_SOURCE_DIR}/include)
  target_include_directories(${target} SYSTEM PRIVATE ${TEXBAKE_DEPENDENCIES_INCLUDE_DIRS}
    ${TEXBAKE_STB_INCLUDE_DIR} ${TEXBAKE_XXHASH_INCLUDE_DIR})
  target_compile_options(${target} PRIVATE ${TEXBAKE_DEPENDENCIES_CFLAGS_OTHER})
  if(TARGET texbake_bundled)
    target_link_libraries(${target} PRIVATE $<BUILD_LOCAL_INTERFACE:$<COMPILE_ONLY:texbake_bundled>>)
  endif()
  if(TEXBAKE_AVX2_FLAGS)
    target_compile_definitions(${target} PRIVATE TXB_HAS_AVX2_BUILD)
  endif()
  _texbake_choose_system_features(${target})
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /fp:precise /W3 $<$<BOOL:${TEXBAKE_WERROR}>:/WX>
      /clang:-ffp-contract=off)
  endif()
  if(NOT TEXBAKE_GNU_FLAGS)
    return()
  endif()
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla -Wcast-qual -Wformat=2 -Wundef
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${TEXBAKE_WERROR}>:-Werror>
    # A fused multiply-add would change the bytes. The other two let loops over floats vectorise.
    -ffp-contract=off -fno-math-errno -fno-trapping-math)
  if(TEXBAKE_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitizers} -fno-omit-frame-pointer)
    target_compile_definitions(${target} PRIVATE TXB_SANITIZE_ADDRESS)
    target_link_options(${target} PUBLIC ${sanitizers})
  endif()
endfunction()

# Makes a library one that games link as texbake::NAME.
function(texbake_publish target name)
  add_library(texbake::${name} ALIAS ${target})
  texbake_configure(${target})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  # Option structs grow between minor versions, so each has its own SOVERSION.
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL TEXBAKE_BUILDING_SHARED
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(WIN32 AND BUILD_SHARED_LIBS)
    target_compile_definitions(${target} INTERFACE TEXBAKE_SHARED)
  endif()
  texbake_place_program(${target})
endfunction()

# Windows finds a DLL beside the program, so programs and DLLs share a directory.
function(texbake_place_program target)
  if(NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  endif()
endfunction()

# Globs source files, without the *_posix.c, *_windows.c and *_wasm.c of other systems.
function(texbake_glob_for_system list_name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix\\.c$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows\\.c$")
  endif()
  if(NOT EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "_wasm\\.c$")
  endif()
  set(${list_name} ${sources} PARENT_SCOPE)
endfunction()

# Objects that go into the library, whether that is static or shared.
function(texbake_add_objects target)
  add_library(${target} OBJECT ${ARGN})
  texbake_configure(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(${target} PRIVATE TEXBAKE_BUILDING_SHARED)
  endif()
endfunction()

# Builds kernel files once for each instruction set, as src/platform/cpu.h describes, and appends
# the objects to a list. They are optimised in every build type, or the loops would not vectorise.
function(texbake_add_kernels list_name)
  foreach(build IN ITEMS baseline avx2)
    if(build STREQUAL avx2 AND NOT TEXBAKE_AVX2_FLAGS)
      continue()
    endif()
    texbake_add_objects(texbake_kernels_${build} ${ARGN})
    if(TEXBAKE_GNU_FLAGS AND NOT TEXBAKE_SANITIZE)
      target_compile_options(texbake_kernels_${build} PRIVATE -O3)
    endif()
    list(APPEND ${list_name} $<TARGET_OBJECTS:texbake_kernels_${build}>)
  endforeach()
  if(TEXBAKE_AVX2_FLAGS)
    target_compile_options(texbake_kernels_avx2 PRIVATE ${TEXBAKE_AVX2_FLAGS})
    target_compile_definitions(texbake_kernels_avx2 PRIVATE TXB_BUILDING_AVX2)
  endif()
  set(${list_name} ${${list_name}} PARENT_SCOPE)
endfunction()
