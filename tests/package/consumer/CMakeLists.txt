# A stand-in for a game's build. The package tests copy it out of the checkout.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C CXX)

if(TEXBAKE_URL)
  include(FetchContent)
  FetchContent_Declare(texbake GIT_REPOSITORY ${TEXBAKE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(texbake)
elseif(COMPONENTS)
  find_package(texbake ${VERSION} REQUIRED COMPONENTS ${COMPONENTS})
else()
  find_package(texbake ${VERSION} REQUIRED)
endif()

if(TARGET texbake::texbake)
  add_executable(label label.c)
  target_link_libraries(label PRIVATE texbake::texbake)

  configure_file(label.c label.cpp COPYONLY)
  add_executable(label_cpp ${PROJECT_BINARY_DIR}/label.cpp)
  target_link_libraries(label_cpp PRIVATE texbake::texbake)
endif()

if(TARGET texbake::baked)
  add_executable(reader reader.c)
  target_link_libraries(reader PRIVATE texbake::baked)
endif()

if(TARGET texbake::command)
  add_custom_command(OUTPUT hello.rgba COMMAND texbake::command Hello --size 24 -o hello.rgba)
  add_custom_target(textures ALL DEPENDS hello.rgba)
  texbake_add_assets(assets PROJECT texbake.json)
endif()
