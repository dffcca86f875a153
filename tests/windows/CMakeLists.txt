# What the tests need in a Windows build with the bundled dependencies.
texbake_pin_source(cmocka c/cmocka/cmocka_1.1.7.orig.tar.xz
  810570eb0b8d64804331f82b29ff47c790ce9cd6b163e98d47a4807047ecad82)
texbake_bundle_library(cmocka SOURCES src/cmocka.c INCLUDE include
  DEFINE HAVE_INTTYPES_H HAVE_MALLOC_H HAVE_SIGNAL_H CMOCKA_THREAD=)

# test_programs.py runs this.
texbake_glob_for_system(system_sources ${texbake_SOURCE_DIR}/src/cli/system/*.c)
add_executable(echo echo.c ${system_sources})
texbake_configure(echo)
texbake_place_program(echo)
target_link_libraries(echo PRIVATE texbake_test_support)
