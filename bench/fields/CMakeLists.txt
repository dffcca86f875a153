add_executable(texbake-bench-fields main.c long_text.c
  ${PROJECT_SOURCE_DIR}/tests/support/field_quality.c)
texbake_configure(texbake-bench-fields)
target_sources(texbake-bench-fields PRIVATE ${TEXBAKE_OBJECTS})
target_include_directories(texbake-bench-fields PRIVATE ${PROJECT_SOURCE_DIR}/tests/support)
target_compile_definitions(texbake-bench-fields PRIVATE TXB_TEST_FONTS="${TEXBAKE_TEST_FONTS}"
  TEXBAKE_COMMAND="$<TARGET_FILE:texbake_command>")
target_link_libraries(texbake-bench-fields PRIVATE $<TARGET_NAME_IF_EXISTS:texbake_msdfgen_peer>
  texbake_bench ${TEXBAKE_DEPENDENCIES_TARGET} Threads::Threads ${TEXBAKE_SYSTEM_LIBRARIES})
