add_executable(texbake-bench-tables formats.c main.c)
texbake_configure(texbake-bench-tables)
target_compile_definitions(texbake-bench-tables PRIVATE
  BENCH_FONT="${PROJECT_SOURCE_DIR}/fonts/NotoSans-Regular.ttf")
target_link_libraries(texbake-bench-tables PRIVATE texbake_bench)

pkg_check_modules(BENCH_PANGO IMPORTED_TARGET pangocairo fontconfig)
if(BENCH_PANGO_FOUND)
  add_executable(texbake-bench-pango-loop pango_loop.c)
  texbake_configure(texbake-bench-pango-loop)
  target_link_libraries(texbake-bench-pango-loop PRIVATE PkgConfig::BENCH_PANGO)
  target_compile_definitions(texbake-bench-tables PRIVATE
    BENCH_PANGO_LOOP="$<TARGET_FILE:texbake-bench-pango-loop>")
  add_dependencies(texbake-bench-tables texbake-bench-pango-loop)
endif()
