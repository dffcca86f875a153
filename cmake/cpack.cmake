# `cpack` makes an archive, and a .deb too where Debian's tools are at hand.
set(CPACK_GENERATOR TGZ)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
endif()
find_program(TEXBAKE_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(TEXBAKE_DPKG_SHLIBDEPS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_VENDOR "The texbake authors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "A command and a C library that draw strings and bake glyph atlases.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_PACKAGE_FILE_NAME
  texbake-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/node_modules/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ${BUILD_SHARED_LIBS})
# Only a program that links the library needs these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "libcjson-dev, libdeflate-dev, libexpat1-dev, libfreetype-dev, libharfbuzz-dev, libicu-dev, libpng-dev, libyaml-dev, pkg-config")

include(CPack)
