# command.c_source runs it.
add_executable(texbake-compare-c-source compare.c)
texbake_configure(texbake-compare-c-source)
target_link_libraries(texbake-compare-c-source PRIVATE texbake::baked ${CMAKE_DL_LIBS})
texbake_place_program(texbake-compare-c-source)
add_dependencies(texbake_test_programs texbake-compare-c-source)
