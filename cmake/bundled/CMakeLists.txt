# Builds texbake's dependencies from the archives in sources.cmake, as static libraries with no tools
# or tests. The libraries' own build systems are not used: several are not CMake, and the others would
# add their targets and options to a game's project.
include(FetchContent)
include(icu_data.cmake)

set(TEXBAKE_SOURCE_CACHE ${CMAKE_CURRENT_BINARY_DIR}/sources CACHE PATH
  "The directory into which the bundled dependencies are unpacked; builds can share it")
set(TEXBAKE_ICU_DATA dictionaries phrases encodings CACHE STRING
  "The optional groups of cmake/icu_items.txt that the bundled ICU includes")

# By default the archives come from the mirrors that apt uses.
if(NOT DEFINED TEXBAKE_DEBIAN_MIRRORS)
  execute_process(COMMAND apt-get indextargets --format "$(REPO_URI)" "Label: Debian"
    OUTPUT_VARIABLE mirrors ERROR_QUIET)
  string(REGEX MATCHALL "[^\n]+" mirrors "${mirrors}")
  list(REMOVE_DUPLICATES mirrors)
  set(TEXBAKE_DEBIAN_MIRRORS ${mirrors}
    CACHE STRING "The URLs of Debian mirrors to download the bundled dependencies from")
endif()

# Downloads and unpacks an archive unless it is cached, and sets the variable `name` to its directory.
# The remaining arguments are its licence files.
function(texbake_pin_source name path sha256)
  string(SUBSTRING ${sha256} 0 12 short_hash)
  set(directory ${TEXBAKE_SOURCE_CACHE}/${name}-${short_hash})
  set(${name} ${directory} PARENT_SCOPE)
  if(NOT TEXBAKE_BUILD_LIBRARY AND NOT name STREQUAL cjson)
    return()
  endif()
  file(LOCK ${TEXBAKE_SOURCE_CACHE} DIRECTORY GUARD FUNCTION)
  if(NOT EXISTS ${directory}/.complete)
    if(NOT TEXBAKE_DEBIAN_MIRRORS)
      message(FATAL_ERROR "apt has no Debian mirror. Set TEXBAKE_DEBIAN_MIRRORS to the URL of one.")
    endif()
    message(STATUS "Downloading ${path}")
    list(TRANSFORM TEXBAKE_DEBIAN_MIRRORS REPLACE "^(.*[^/])/*$" "\\1/pool/main/${path}" OUTPUT_VARIABLE urls)
    FetchContent_Populate(texbake_${name} QUIET URL ${urls} URL_HASH SHA256=${sha256} SOURCE_DIR ${directory})
    file(TOUCH ${directory}/.complete)
  endif()
  foreach(license IN LISTS ARGN)
    cmake_path(GET license PARENT_PATH subdirectory)
    texbake_install_licenses(${name}/${subdirectory} ${directory}/${license})
  endforeach()
endfunction()

# Defines the target texbake_NAME. SOURCES are globs. They and INCLUDE, which consumers get too, are
# relative to the source directory.
function(texbake_bundle_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;INCLUDE;DEFINE;PUBLIC_DEFINE;LINK")
  list(TRANSFORM arg_SOURCES PREPEND ${${name}}/)
  list(TRANSFORM arg_INCLUDE PREPEND ${${name}}/)
  file(GLOB sources ${arg_SOURCES})
  set(target texbake_${name})
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} SYSTEM PUBLIC ${arg_INCLUDE})
  target_compile_definitions(${target} PRIVATE ${arg_DEFINE} PUBLIC ${arg_PUBLIC_DEFINE})
  target_link_libraries(${target} PRIVATE ${arg_LINK})
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_EXTENSIONS ON CXX_STANDARD 17 CXX_EXTENSIONS ON
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden CXX_SCAN_FOR_MODULES OFF UNITY_BUILD OFF
    POSITION_INDEPENDENT_CODE ON)
endfunction()

# Makes a program or shared library need no C++ runtime and export none of the dependencies' symbols.
function(texbake_link_self_contained target)
  if(APPLE)
    target_link_options(${target} PRIVATE LINKER:-dead_strip)
  elseif(MINGW)
    target_link_options(${target} PRIVATE -static LINKER:--gc-sections)
  elseif(LINUX)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections,--exclude-libs,ALL)
  endif()
endfunction()

include(sources.cmake)

if(MSVC)
  add_compile_options(/w /utf-8 /clang:-ffp-contract=off)
else()
  add_compile_options(-w -ffp-contract=off -ffunction-sections -fdata-sections
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>")
endif()

texbake_bundle_library(cjson SOURCES cJSON.c INCLUDE . DEFINE ENABLE_LOCALES PUBLIC_DEFINE CJSON_HIDE_SYMBOLS)
if(NOT TEXBAKE_BUILD_LIBRARY)
  return()
endif()

texbake_bundle_library(brotli SOURCES c/common/*.c c/dec/*.c INCLUDE c/include)
# Its AVX-512 checksums need a target attribute that GCC 16 and Clang 22 have removed.
texbake_bundle_library(libdeflate SOURCES lib/*.c lib/arm/*.c lib/x86/*.c INCLUDE .
  DEFINE LIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_AVX512VNNI LIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_VPCLMULQDQ)
texbake_bundle_library(zlib SOURCES adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c INCLUDE .)
texbake_bundle_library(libyaml SOURCES src/api.c src/loader.c src/parser.c src/reader.c src/scanner.c
  INCLUDE include PUBLIC_DEFINE YAML_DECLARE_STATIC
  DEFINE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")

# libpng is only for reading.
texbake_bundle_library(libpng SOURCES png.c png[egmprs]*.c pngtrans.c INCLUDE .
  DEFINE PNG_ARM_NEON_OPT=0 LINK texbake_zlib)
file(STRINGS ${libpng}/scripts/pnglibconf.h.prebuilt settings REGEX "^#define PNG_")
list(FILTER settings EXCLUDE REGEX "WRITE|SAVE_INT_32")
list(JOIN settings "\n" settings)
file(CONFIGURE OUTPUT libpng/pnglibconf.h CONTENT "#define PNGLCONF_H\n${settings}\n")
target_include_directories(texbake_libpng SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/libpng)

if(WIN32)
  set(entropy_source expat/lib/random_rand_s.c)
else()
  set(entropy_source expat/lib/random_getentropy.c)
endif()
texbake_bundle_library(expat SOURCES expat/lib/xcs.c expat/lib/xmlparse.c
  expat/lib/xmlrole.c expat/lib/xmltok.c ${entropy_source} INCLUDE expat/lib PUBLIC_DEFINE XML_STATIC
  DEFINE BYTEORDER=1234 XML_CONTEXT_BYTES=1024 XML_DTD XML_GE=1 XML_NS $<$<NOT:$<BOOL:${WIN32}>>:HAVE_GETENTROPY>)
file(CONFIGURE OUTPUT expat/expat_config.h CONTENT "")
target_include_directories(texbake_expat PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/expat)

# FreeType has every font format, but not the renderers for distance fields, which texbake replaces.
set(modules autofit/autofit bdf/bdf cff/cff cid/type1cid gzip/ftgzip lzw/ftlzw pcf/pcf pfr/pfr psaux/psaux
  pshinter/pshinter psnames/psnames raster/raster sfnt/sfnt smooth/smooth svg/svg truetype/truetype
  type1/type1 type42/type42 winfonts/winfnt)
foreach(part IN ITEMS base bbox bdf bitmap debug glyph init mm stroke synth system)
  list(APPEND modules base/ft${part})
endforeach()
list(TRANSFORM modules REPLACE ".+" "src/\\0.c")
file(STRINGS ${freetype}/include/freetype/config/ftmodule.h module_rows REGEX "^FT_USE_MODULE")
list(FILTER module_rows EXCLUDE REGEX sdf)
list(JOIN module_rows "\n" module_rows)
file(CONFIGURE OUTPUT freetype/modules.h CONTENT "${module_rows}\n")
texbake_bundle_library(freetype SOURCES ${modules} INCLUDE include LINK texbake_brotli texbake_libpng texbake_zlib
  DEFINE FT2_BUILD_LIBRARY FT_CONFIG_MODULES_H=<modules.h> FT_CONFIG_OPTION_SYSTEM_ZLIB
         FT_CONFIG_OPTION_USE_BROTLI FT_CONFIG_OPTION_USE_PNG)
target_include_directories(texbake_freetype PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/freetype)

# HB_NO_GETENV keeps the environment from changing the output. The edge count is TXB_MAX_PAINT_COUNT:
# the default of 2048 would drop layers from some flags of Noto Color Emoji.
texbake_bundle_library(harfbuzz SOURCES src/harfbuzz.cc INCLUDE src
  DEFINE HB_NO_GETENV HB_NO_MATH HB_MAX_GRAPH_EDGE_COUNT=16384
         $<$<BOOL:${EMSCRIPTEN}>:HB_NO_MT>)
if(NOT MSVC)
  target_compile_options(texbake_harfbuzz PRIVATE -fno-rtti -fno-threadsafe-statics
    $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
endif()

texbake_bundle_library(icu SOURCES source/common/*.cpp INCLUDE source/common DEFINE U_COMMON_IMPLEMENTATION
  PUBLIC_DEFINE U_STATIC_IMPLEMENTATION U_ENABLE_DYLOAD=0 UCONFIG_NO_COLLATION=1 UCONFIG_NO_FILE_IO=1
                UCONFIG_NO_FILTERED_BREAK_ITERATION=1 UCONFIG_NO_FORMATTING=1 UCONFIG_NO_IDNA=1
                UCONFIG_NO_SERVICE=1)
# Most of the compile time is in the headers, so the files are compiled as one, except for those whose
# private names clash and those that include the system's headers.
set_target_properties(texbake_icu PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set(separate_files loclikelysubtags locmap putil ucase uchar ucharstriebuilder ucnv_bld ucnv_io ucnv_u32 ucnvisci
  uloc umapfile umutablecptrie unames uniset_props uresbund uresdata uscript_props ustrcase utext util utrie2
  utrie2_builder utrie_swap uvector wintz)
list(TRANSFORM separate_files REPLACE ".+" "${icu}/source/common/\\0.cpp")
set_source_files_properties(${separate_files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(GLOB package ${icu}/source/data/in/icudt*l.dat)
# A parent project lists in TEXBAKE_EXTERNAL_ICU_DATA the groups that it gives to ICU at run time.
set(groups required ${TEXBAKE_ICU_DATA})
list(REMOVE_ITEM groups ${TEXBAKE_EXTERNAL_ICU_DATA} "")
texbake_generate_icu_data(icu_data.c ${package} ${groups})
add_library(texbake_icu_data STATIC ${CMAKE_CURRENT_BINARY_DIR}/icu_data.c)
set_target_properties(texbake_icu_data PROPERTIES C_STANDARD 23 C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON TEXBAKE_ICU_PACKAGE ${package})
target_link_libraries(texbake_icu PRIVATE texbake_icu_data)

add_library(texbake_bundled INTERFACE)
target_link_libraries(texbake_bundled INTERFACE texbake_cjson texbake_expat texbake_freetype texbake_harfbuzz
  texbake_icu texbake_libdeflate texbake_libpng texbake_libyaml)
set(TEXBAKE_STB_INCLUDE_DIR ${stb} PARENT_SCOPE)
set(TEXBAKE_XXHASH_INCLUDE_DIR ${xxhash} PARENT_SCOPE)
