# A build that needs nothing of texbake but its command.
cmake_minimum_required(VERSION 4.4)
project(assets LANGUAGES NONE)

find_package(texbake REQUIRED COMPONENTS command)
add_subdirectory(text)
