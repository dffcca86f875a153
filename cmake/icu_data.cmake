# Puts the part of ICU's data that texbake can use into a Linux program that links ICU statically.
# Where the data cannot be cut, it does nothing, and the linker takes the whole of libicudata.a.
function(texbake_link_cut_icu_data target)
  find_program(TEXBAKE_GENCCODE genccode PATHS /usr/sbin)
  set(library ${TEXBAKE_DEPENDENCIES_LINK_LIBRARIES})
  list(FILTER library INCLUDE REGEX "/libicudata\\.so$")
  if(NOT TEXBAKE_GENCCODE OR NOT library OR CMAKE_CROSSCOMPILING)
    return()
  endif()

  # Trying the script shows whether its tools are at hand, and tells the name of this ICU's data.
  set(script ${texbake_SOURCE_DIR}/scripts/cut-icu-data)
  set(cut ${script} --dictionaries --phrases --encodings --from ${library})
  execute_process(COMMAND ${cut} trial WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
    OUTPUT_VARIABLE path ERROR_QUIET)
  file(REMOVE_RECURSE ${CMAKE_CURRENT_BINARY_DIR}/trial)
  if(NOT path MATCHES "(icudt[0-9]+)[lb]\\.dat")
    return()
  endif()

  add_custom_command(OUTPUT icu_data.o BYPRODUCTS ${CMAKE_MATCH_0} icu_data.S
    COMMAND ${cut} .
    COMMAND ${TEXBAKE_GENCCODE} --quiet --assembly gcc --entrypoint ${CMAKE_MATCH_1}
            --filename icu_data ${CMAKE_MATCH_0}
    COMMAND ${CMAKE_C_COMPILER} -c icu_data.S -o icu_data.o
    DEPENDS ${script} ${texbake_SOURCE_DIR}/cmake/icu_items.txt ${library} VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/icu_data.o)
endfunction()
