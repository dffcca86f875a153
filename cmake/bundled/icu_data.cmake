# Cuts ICU's data without ICU's tools, so that it works on every host and for every target.
#
# A .dat package has a header, an item count, a (name offset, data offset) pair for each item, the
# names and the data. The generated C file embeds the selected items behind a table of pointers,
# which is ICU's "ToCP" format.

function(_texbake_read_uint32 result file offset_expression)
  math(EXPR offset "${offset_expression}")
  file(READ ${file} hex OFFSET ${offset} LIMIT 4 HEX)
  string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1" hex ${hex})
  math(EXPR value ${hex})
  set(${result} ${value} PARENT_SCOPE)
endfunction()

# Writes `output`, with the items of `package` that are in the given groups of icu_items.txt.
function(texbake_generate_icu_data output package)
  set(item_list ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../icu_items.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${item_list})
  string(JOIN "|" groups ${ARGN})
  file(STRINGS ${item_list} patterns REGEX "^(${groups}) ")
  list(TRANSFORM patterns REPLACE "^[a-z_]+ " "")
  cmake_path(GET package STEM package_name)
  list(TRANSFORM patterns REPLACE ".+" "^${package_name}/(\\0)$")

  _texbake_read_uint32(header ${package} 0)
  math(EXPR table_offset "${header} & 0xffff")
  _texbake_read_uint32(item_count ${package} ${table_offset})
  file(STRINGS ${package} names REGEX "^${package_name}/" LIMIT_COUNT ${item_count})

  set(items "")
  set(entries "")
  set(entry_count 0)
  set(index 0)
  foreach(name IN LISTS names)
    foreach(pattern IN LISTS patterns)
      if(NOT name MATCHES "${pattern}")
        continue()
      endif()
      # An item ends where the next begins. The last item, a time zone name, is never selected.
      _texbake_read_uint32(start ${package} "${table_offset} + 8 + 8 * ${index}")
      _texbake_read_uint32(end ${package} "${table_offset} + 16 + 8 * ${index}")
      string(APPEND items "alignas(16) static const unsigned char item_${index}[] = {\n"
        "#embed PACKAGE OFFSET(${table_offset} + ${start}) limit(${end} - ${start})\n};\n")
      string(APPEND entries "    {\"${name}\", item_${index}},\n")
      math(EXPR entry_count "${entry_count} + 1")
      break()
    endforeach()
    math(EXPR index "${index} + 1")
  endforeach()

  string(REGEX REPLACE "l$" "_dat" entry_point ${package_name})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/icu_data.c.in ${output} @ONLY)
endfunction()
