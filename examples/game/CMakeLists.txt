# Bakes the game's tables, and puts its code beside them. Run it with `love BUILD_DIRECTORY/game`.
cmake_minimum_required(VERSION 4.4)
project(texbake_game NONE)
if(NOT COMMAND texbake_add_assets)
  find_package(texbake REQUIRED COMPONENTS command)
endif()

# A real game keeps its fonts with its assets, and needs no template for its project file.
set(GAME_FONTS /usr/share/fonts CACHE PATH "The directory that holds the Noto fonts, as in Debian")
configure_file(texbake.json.in texbake.json @ONLY)
texbake_add_assets(game_text PROJECT ${CMAKE_CURRENT_BINARY_DIR}/texbake.json OUTPUT_DIR game)

foreach(file IN ITEMS main.lua strings.lua screen.js strings.js)
  configure_file(${file} game/${file} COPYONLY)
endforeach()
