# Sets TEXBAKE_DEPENDENCIES_TARGET and TEXBAKE_CJSON_TARGET. Unless TEXBAKE_BUNDLED_DEPENDENCIES is on,
# every library comes from the system, through pkg-config, and nothing is downloaded.

if(TEXBAKE_BUILD_LIBRARY)
  find_package(Threads REQUIRED)
  find_library(TEXBAKE_MATH_LIBRARY m)
  if(TEXBAKE_MATH_LIBRARY AND NOT WIN32)
    set(TEXBAKE_SYSTEM_LIBRARIES m)
  endif()
endif()

if(TEXBAKE_BUNDLED_DEPENDENCIES)
  if(TEXBAKE_INSTALL AND NOT BUILD_SHARED_LIBS)
    message(FATAL_ERROR "The bundled dependencies can be installed only inside a shared library. "
                        "Set BUILD_SHARED_LIBS=ON or TEXBAKE_INSTALL=OFF.")
  endif()
  if(TEXBAKE_BUILD_LIBRARY)
    enable_language(CXX)
  endif()
  add_subdirectory(cmake/bundled)
  set(TEXBAKE_CJSON_TARGET texbake_cjson)
  set(TEXBAKE_DEPENDENCIES_TARGET texbake_bundled)
  return()
endif()

# The reader of baked atlases needs cJSON alone.
set(TEXBAKE_BAKED_REQUIRES libcjson)
if(NOT TEXBAKE_CJSON_TARGET)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(TEXBAKE_CJSON REQUIRED IMPORTED_TARGET GLOBAL ${TEXBAKE_BAKED_REQUIRES})
  set(TEXBAKE_CJSON_TARGET PkgConfig::TEXBAKE_CJSON)
elseif(TEXBAKE_BUILD_LIBRARY OR TEXBAKE_INSTALL)
  message(FATAL_ERROR "TEXBAKE_CJSON_TARGET needs TEXBAKE_BUILD_LIBRARY and TEXBAKE_INSTALL off.")
endif()
if(NOT TEXBAKE_BUILD_LIBRARY)
  return()
endif()

set(TEXBAKE_REQUIRES freetype2 harfbuzz>=4 icu-uc libpng libcjson libdeflate expat>=2.4 yaml-0.1)
pkg_check_modules(TEXBAKE_DEPENDENCIES REQUIRED IMPORTED_TARGET GLOBAL ${TEXBAKE_REQUIRES})
set(TEXBAKE_DEPENDENCIES_TARGET PkgConfig::TEXBAKE_DEPENDENCIES)

# These two are used as headers only.
find_path(TEXBAKE_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(TEXBAKE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
