# Each unit/NAME_test.c and each command/test_NAME.py is a test of its own.
if(WIN32 AND TEXBAKE_BUNDLED_DEPENDENCIES)
  add_subdirectory(windows)
  set(cmocka_target texbake_cmocka)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
  set(cmocka_target PkgConfig::CMOCKA)
endif()
find_program(TEXBAKE_PYTHON python3 HINTS /usr/bin REQUIRED DOC "A Python with the tests' modules")

# Unit tests may call private functions, so they take the library's objects.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(texbake_test_support STATIC ${support_sources} ${TEXBAKE_OBJECTS})
texbake_configure(texbake_test_support)
target_include_directories(texbake_test_support PUBLIC support)
target_compile_definitions(texbake_test_support PUBLIC
  TXB_TEST_FONTS="${TEXBAKE_TEST_FONTS}" TXB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(texbake_test_support PUBLIC
  ${cmocka_target} ${TEXBAKE_DEPENDENCIES_TARGET} Threads::Threads ${TEXBAKE_SYSTEM_LIBRARIES})

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  string(REGEX REPLACE ".*/(.*)_test\\.c" "\\1" name ${source})
  add_executable(${name}_test ${source})
  texbake_configure(${name}_test)
  target_link_libraries(${name}_test PRIVATE texbake_test_support)
  add_test(NAME unit.${name} COMMAND ${name}_test)
endforeach()

texbake_glob_for_system(system_sources ${PROJECT_SOURCE_DIR}/src/cli/system/*.c)
target_sources(platform_test PRIVATE ${system_sources})

set(small_fonts ${CMAKE_CURRENT_BINARY_DIR}/fonts)
add_custom_command(OUTPUT ${small_fonts}/sans.woff2
  COMMAND ${CMAKE_COMMAND} -E env TEXBAKE_TEST_FONTS=${TEXBAKE_TEST_FONTS}
          ${TEXBAKE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/command/write_fonts.py ${small_fonts}
  DEPENDS command/write_fonts.py command/small_fonts.py VERBATIM)
target_sources(allocation_test PRIVATE ${small_fonts}/sans.woff2)
target_compile_definitions(allocation_test PRIVATE TXB_SMALL_FONTS="${small_fonts}")

add_custom_target(texbake_test_programs ALL DEPENDS texbake-manual)
file(GLOB command_tests CONFIGURE_DEPENDS command/test_*.py)
foreach(source IN LISTS command_tests)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" name ${source})
  add_test(NAME command.${name} COMMAND ${TEXBAKE_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/command)
  set_tests_properties(command.${name} PROPERTIES ENVIRONMENT
    "TEXBAKE=$<TARGET_FILE:texbake_command>;TEXBAKE_TEST_FONTS=${TEXBAKE_TEST_FONTS}")
endforeach()

if(UNIX)
  add_subdirectory(c_source)
endif()
add_subdirectory(compatibility)
add_subdirectory(fuzz)
