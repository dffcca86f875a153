# The stb peer is a program of its own, so that it loads none of texbake's libraries.
add_executable(texbake-bench-stb stb_peer.c)
texbake_configure(texbake-bench-stb)
target_link_libraries(texbake-bench-stb PRIVATE ${TEXBAKE_SYSTEM_LIBRARIES})

add_executable(texbake-bench-atlas main.c coverage.c load.c measure.c msdf.c
  ${PROJECT_SOURCE_DIR}/tests/support/field_quality.c)
texbake_configure(texbake-bench-atlas)
add_dependencies(texbake-bench-atlas texbake-bench-stb)
target_include_directories(texbake-bench-atlas PRIVATE ${PROJECT_SOURCE_DIR}/tests/support)
target_compile_definitions(texbake-bench-atlas PRIVATE
  TXB_STB_PEER="$<TARGET_FILE:texbake-bench-stb>")
target_link_libraries(texbake-bench-atlas PRIVATE texbake_bench texbake_baked
  $<TARGET_NAME_IF_EXISTS:texbake_msdfgen_peer> ${TEXBAKE_DEPENDENCIES_TARGET}
  ${TEXBAKE_SYSTEM_LIBRARIES})
