foreach(name IN ITEMS label job)
  add_executable(texbake-example-${name} ${name}.c)
  texbake_configure(texbake-example-${name})
  target_link_libraries(texbake-example-${name} PRIVATE texbake::texbake)
  texbake_place_program(texbake-example-${name})
  add_dependencies(texbake_test_programs texbake-example-${name})
endforeach()

add_subdirectory(sdl_opengl)
