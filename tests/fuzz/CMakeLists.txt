# Each NAME_fuzz.c is a test that replays the files in corpus/NAME/. scripts/fuzz links the same
# targets with libFuzzer, which then looks for new inputs.
option(TEXBAKE_LIBFUZZER "Link the fuzz targets with libFuzzer" OFF)
mark_as_advanced(TEXBAKE_LIBFUZZER)

add_library(texbake_fuzz_support STATIC
  atlases.c fuzz.c jobs.c layouts.c tables.c $<TARGET_OBJECTS:texbake_cli>)
texbake_configure(texbake_fuzz_support)
target_link_libraries(texbake_fuzz_support PUBLIC texbake_test_support texbake_baked)

function(texbake_add_fuzz_program name)
  add_executable(${name}_fuzz ${ARGN})
  texbake_configure(${name}_fuzz)
  target_link_libraries(${name}_fuzz PRIVATE texbake_fuzz_support)
endfunction()

file(GLOB targets CONFIGURE_DEPENDS *_fuzz.c)
foreach(source IN LISTS targets)
  string(REGEX REPLACE ".*/(.*)_fuzz\\.c" "\\1" name ${source})
  texbake_add_fuzz_program(${name} ${source})
  if(TEXBAKE_LIBFUZZER)
    target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${name}_fuzz PRIVATE replay.c)
  endif()
  file(GLOB ${name}_corpus CONFIGURE_DEPENDS corpus/${name}/*)
  add_test(NAME fuzz.${name} COMMAND ${name}_fuzz ${${name}_corpus})
endforeach()

texbake_add_fuzz_program(damaged_fonts font_fuzz.c damage.c)
file(GLOB builtin_fonts ${PROJECT_SOURCE_DIR}/fonts/*.ttf)
add_test(NAME fuzz.damaged_fonts COMMAND damaged_fonts_fuzz 40 ${builtin_fonts} ${font_corpus})
