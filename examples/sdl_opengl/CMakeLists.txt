# Builds inside texbake's tree, or by itself against an installed texbake.
cmake_minimum_required(VERSION 4.4)
project(texbake_sdl_opengl C)
set(CMAKE_C_STANDARD 23)

if(NOT TARGET texbake::texbake)
  find_package(texbake REQUIRED)
  set(required REQUIRED)
endif()
find_package(SDL2 ${required} CONFIG)
find_package(OpenGL ${required})
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb ${required})
if(NOT (SDL2_FOUND AND OPENGL_FOUND AND STB_INCLUDE_DIR))
  message(STATUS "Skipping the SDL example, which needs SDL2, OpenGL and stb_image.h")
  return()
endif()

file(CONFIGURE OUTPUT stb_image.c CONTENT
  "#define STB_IMAGE_IMPLEMENTATION\n#define STBI_ONLY_PNG\n#include <stb_image.h>\n")

add_executable(texbake-example-sdl main.c chat.c draw.c input_field.c replay.c
  ${CMAKE_CURRENT_BINARY_DIR}/stb_image.c)
target_include_directories(texbake-example-sdl SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(texbake-example-sdl PRIVATE
  texbake::texbake texbake::baked $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2 OpenGL::GL)
set_target_properties(texbake-example-sdl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

if(TARGET texbake_test_programs)
  texbake_configure(texbake-example-sdl)
  add_dependencies(texbake_test_programs texbake-example-sdl)
endif()
