texbake_glob_for_system(sources *.c build/*.c system/*.c)
list(FILTER sources EXCLUDE REGEX "/(main|manual|project_schema)\\.c$")
add_library(texbake_cli OBJECT ${sources})
texbake_configure(texbake_cli)

add_executable(texbake_command main.c)
add_executable(texbake::command ALIAS texbake_command)
# texbake.pdb is the DLL's.
set_target_properties(texbake_command PROPERTIES
  OUTPUT_NAME texbake EXPORT_NAME command PDB_NAME texbake-command)

add_executable(texbake-manual EXCLUDE_FROM_ALL manual.c build/project_schema.c)

# The command reads the option table, which a shared library does not export, so it takes the
# library's objects.
foreach(program IN ITEMS texbake_command texbake-manual)
  texbake_configure(${program})
  texbake_place_program(${program})
  target_sources(${program} PRIVATE ${TEXBAKE_OBJECTS})
  target_link_libraries(${program} PRIVATE
    texbake_cli ${TEXBAKE_CJSON_TARGET} Threads::Threads ${TEXBAKE_SYSTEM_LIBRARIES})
endforeach()
target_link_libraries(texbake-manual PRIVATE ${TEXBAKE_DEPENDENCIES_TARGET})

if(TEXBAKE_BUNDLED_DEPENDENCIES)
  target_link_libraries(texbake_command PRIVATE texbake_bundled)
  texbake_link_self_contained(texbake_command)
  return()
endif()

# Loading the shared ICU and the C++ runtime behind it takes a third of a short run. Where their
# archives are at hand, the command takes just the parts that it uses.
option(TEXBAKE_STATIC_ICU "Link ICU's code into the command, where that is possible" ON)
if(TEXBAKE_STATIC_ICU AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BUILD_SHARED_LIBS AND NOT TEXBAKE_SANITIZE)
  set(libraries ${TEXBAKE_DEPENDENCIES_LINK_LIBRARIES})
  list(TRANSFORM libraries REPLACE "lib(icuuc|icudata|deflate|expat|yaml)\\.so$" "lib\\1.a")
  list(APPEND libraries -l:libstdc++.a -static-libgcc ${CMAKE_DL_LIBS} ${TEXBAKE_SYSTEM_LIBRARIES})
  include(CheckSymbolExists)
  set(CMAKE_REQUIRED_INCLUDES ${TEXBAKE_DEPENDENCIES_INCLUDE_DIRS})
  set(CMAKE_REQUIRED_LIBRARIES ${libraries})
  check_symbol_exists(ubrk_open unicode/ubrk.h TEXBAKE_CAN_LINK_STATIC_ICU)
endif()
if(TEXBAKE_CAN_LINK_STATIC_ICU AND libraries)
  target_link_libraries(texbake_command PRIVATE ${libraries})
  target_link_options(texbake_command PRIVATE LINKER:--gc-sections)
  include(${PROJECT_SOURCE_DIR}/cmake/icu_data.cmake)
  texbake_link_cut_icu_data(texbake_command)
else()
  target_link_libraries(texbake_command PRIVATE PkgConfig::TEXBAKE_DEPENDENCIES)
endif()
