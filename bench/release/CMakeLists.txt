# It calls the shared library of the Linux release, so that both sides have the same dependencies.
set(library ${PROJECT_SOURCE_DIR}/dist/linux/lib/libtexbake.so)
add_executable(texbake-bench-release EXCLUDE_FROM_ALL main.c ../common/corpus.c ../common/process.c)
texbake_configure(texbake-bench-release)
target_include_directories(texbake-bench-release PRIVATE ../common)
target_compile_definitions(texbake-bench-release PRIVATE
  TXB_TEST_FONTS="${TEXBAKE_TEST_FONTS}" TXB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(texbake-bench-release PRIVATE ${library} ${TEXBAKE_SYSTEM_LIBRARIES})
