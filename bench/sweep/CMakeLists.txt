# The command's own reader turns a row's options into the library's, so each row is written once.
add_executable(texbake-bench-sweep main.c rows.c with_library.c)
texbake_configure(texbake-bench-sweep)
target_link_libraries(texbake-bench-sweep PRIVATE
  texbake_bench texbake_cli texbake_base ${TEXBAKE_CJSON_TARGET})
