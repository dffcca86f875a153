# It calls the shared library of the Linux release, since the system's HarfBuzz may be too old.
add_executable(texbake-bench-colr EXCLUDE_FROM_ALL main.c)
texbake_configure(texbake-bench-colr)
target_include_directories(texbake-bench-colr PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(texbake-bench-colr PRIVATE ${PROJECT_SOURCE_DIR}/dist/linux/lib/libtexbake.so)
