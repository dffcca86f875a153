# What `cmake --install` and CPack deliver. An installed tree still works after it is moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/texbake)
set(pkg_config_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Each component has its own export file, so that a consumer needs only that one's dependencies.
function(texbake_install_component component target)
  install(TARGETS ${target} EXPORT texbake-${component})
  install(EXPORT texbake-${component} NAMESPACE texbake:: DESTINATION ${package_dir})
endfunction()

# Installs NAME.pc for a library. The arguments after the description are the modules that it needs.
function(texbake_install_pkg_config name target description)
  file(RELATIVE_PATH prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(REGEX REPLACE "/$" "" prefix ${prefix})
  file(RELATIVE_PATH libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

  list(JOIN ARGN ", " modules)
  string(REPLACE ">=" " >= " modules "${modules}")
  list(TRANSFORM TEXBAKE_SYSTEM_LIBRARIES PREPEND -l OUTPUT_VARIABLE flags)
  string(JOIN " " flags ${flags} ${CMAKE_THREAD_LIBS_INIT})
  # Where the archive is all there is, linking needs its dependencies even without --static.
  if(BUILD_SHARED_LIBS)
    set(requires "Requires.private: ${modules}")
    set(more_libs "\nLibs.private: ${flags}")
  else()
    set(requires "Requires: ${modules}")
    set(more_libs " ${flags}")
  endif()

  configure_file(cmake/texbake.pc.in ${name}.pc @ONLY)
  file(GENERATE OUTPUT pkgconfig/$<CONFIG>/${name}.pc INPUT ${PROJECT_BINARY_DIR}/${name}.pc)
  install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/$<CONFIG>/${name}.pc DESTINATION ${pkg_config_dir})
endfunction()

install(DIRECTORY include/texbake TYPE INCLUDE)
if(TEXBAKE_BUILD_LIBRARY)
  texbake_install_component(library texbake)
  texbake_install_pkg_config(texbake texbake "${PROJECT_DESCRIPTION}" ${TEXBAKE_REQUIRES})
endif()
texbake_install_component(baked texbake_baked)
texbake_install_pkg_config(texbake-baked texbake_baked "Reads the atlases that texbake bakes"
  ${TEXBAKE_BAKED_REQUIRES})

if(TEXBAKE_BUILD_COMMAND)
  texbake_install_component(command texbake_command)
  install(FILES docs/texbake.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

configure_file(cmake/texbake-config.cmake.in texbake-config.cmake @ONLY)
write_basic_package_version_file(texbake-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/texbake_add_assets.cmake ${PROJECT_BINARY_DIR}/texbake-config.cmake
              ${PROJECT_BINARY_DIR}/texbake-config-version.cmake DESTINATION ${package_dir})

file(GLOB schemas CONFIGURE_DEPENDS docs/*.schema.json)
install(FILES ${schemas} DESTINATION ${CMAKE_INSTALL_DATADIR}/texbake)

# Code from these is compiled into the binaries, so their notices go along where Debian has them.
foreach(library IN ITEMS icu deflate expat1 xxhash yaml)
  set(notice /usr/share/doc/lib${library}-dev/copyright)
  if(EXISTS ${notice} AND NOT TEXBAKE_BUNDLED_DEPENDENCIES)
    file(REAL_PATH ${notice} notice)
    install(FILES ${notice} DESTINATION ${TEXBAKE_LICENSE_DIR} RENAME lib${library}-copyright.txt)
  endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/cpack.cmake)
endif()
