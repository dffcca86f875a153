# The licences form the install component texbake-licenses, which a game can install even when
# TEXBAKE_INSTALL is off.

# CMAKE_INSTALL_DOCDIR is named after the top project, which may be a game.
set(TEXBAKE_LICENSE_DIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/texbake CACHE STRING
  "The directory under the prefix for licences and credits")

function(texbake_install_licenses subdirectory)
  if(NOT TEXBAKE_INSTALL)
    set(exclusion EXCLUDE_FROM_ALL)
  endif()
  install(FILES ${ARGN} DESTINATION ${TEXBAKE_LICENSE_DIR}/${subdirectory} COMPONENT texbake-licenses ${exclusion})
endfunction()

texbake_install_licenses("" LICENSE CREDITS.md fonts/NotoSans-OFL.txt fonts/Tiny5-OFL.txt
  src/catalog/CLDR-LICENSE.txt)
