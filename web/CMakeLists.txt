# Builds the WebAssembly module of the npm package with Emscripten. scripts/release configures it.
cmake_minimum_required(VERSION 4.4)
project(texbake_web C CXX)

# The phrases would add 1.4 MB to the download. The external groups are added below, compressed.
set(TEXBAKE_ICU_DATA dictionaries encodings CACHE STRING "" FORCE)
set(TEXBAKE_EXTERNAL_ICU_DATA required encodings)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The module is linked statically, where position-independent code only costs time.
set(CMAKE_C_COMPILE_OPTIONS_PIC "")
set(CMAKE_CXX_COMPILE_OPTIONS_PIC "")
# FreeType and libpng report errors with longjmp().
add_compile_options(-msimd128 -sSUPPORT_LONGJMP=wasm)
add_subdirectory(.. texbake)

# These are seldom on a hot path, so they are optimized for size.
foreach(library IN ITEMS cli expat icu libpng libyaml loader)
  target_compile_options(texbake_${library} PRIVATE -Oz)
endforeach()
foreach(library IN ITEMS brotli freetype harfbuzz)
  target_compile_options(texbake_${library} PRIVATE -Os)
endforeach()
file(GLOB_RECURSE cold_sources ${texbake_SOURCE_DIR}/src/*.c)
list(FILTER cold_sources INCLUDE REGEX "/src/(catalog|job)/[^/]+\\.c$")
set_source_files_properties(${cold_sources} TARGET_DIRECTORY texbake_core PROPERTIES COMPILE_OPTIONS -Oz)
# FreeType's rasterizer is the exception.
get_target_property(rasterizer_source texbake_freetype SOURCES)
list(FILTER rasterizer_source INCLUDE REGEX "/smooth\\.c$")
set_source_files_properties(${rasterizer_source} TARGET_DIRECTORY texbake_freetype PROPERTIES COMPILE_OPTIONS -O3)

# native/compressed_data.c supplies part of ICU's data, and replaces the files of the built-in fonts.
get_target_property(icu_package texbake_icu_data TEXBAKE_ICU_PACKAGE)
string(REGEX REPLACE ".*icudt([0-9]+).*" "\\1" icu_version ${icu_package})
set(compressed_files icu_encodings.br icu_required.br pixel.br sans.br)
list(TRANSFORM compressed_files PREPEND ${PROJECT_BINARY_DIR}/)
file(GLOB fonts ${texbake_SOURCE_DIR}/fonts/*.ttf)
add_custom_command(OUTPUT ${compressed_files}
  COMMAND node ${PROJECT_SOURCE_DIR}/compress-data.ts ${icu_package} ${PROJECT_BINARY_DIR}
  DEPENDS compress-data.ts ${texbake_SOURCE_DIR}/cmake/icu_items.txt ${icu_package} ${fonts} VERBATIM)
add_library(texbake_compressed_data OBJECT native/compressed_data.c)
texbake_configure(texbake_compressed_data)
set_source_files_properties(native/compressed_data.c PROPERTIES OBJECT_DEPENDS "${compressed_files}")
target_compile_options(texbake_compressed_data PRIVATE --embed-dir=${PROJECT_BINARY_DIR})
target_link_libraries(texbake_compressed_data PRIVATE texbake_brotli)
target_link_options(texbake_compressed_data INTERFACE LINKER:--wrap=ucnv_open_${icu_version})
target_link_libraries(texbake_command PRIVATE texbake_compressed_data)
file(GLOB font_sources ${texbake_SOURCE_DIR}/src/api/builtin_*.c)
set_source_files_properties(${font_sources} TARGET_DIRECTORY texbake_core PROPERTIES HEADER_FILE_ONLY ON)

# One module serves both front ends. The command loads it through Emscripten's generated JavaScript,
# which maps system calls to Node's file system; the API loads it through src/module.ts.
target_sources(texbake_command PRIVATE native/callbacks.c native/system.c)

set(job_header ${texbake_SOURCE_DIR}/include/texbake/job.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${job_header})
file(READ ${job_header} declarations)
string(REGEX MATCHALL "TEXBAKE_API [^(]+" exports "${declarations}")
list(TRANSFORM exports REPLACE ".*[ *\n](texbake_[a-z_]+)$" "_\\1")
list(JOIN exports "," exports)

# Linking at -O1 skips wasm-opt, which conda-forge has only in a version that Emscripten cannot run.
target_link_options(texbake_command PRIVATE -O1 LINKER:--compress-relocations,--strip-all,-O2
  -sSUPPORT_LONGJMP=wasm -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB
  -sNODERAWFS -sENVIRONMENT=node -sEXPORT_ES6 -sEXIT_RUNTIME -sEXPORTED_RUNTIME_METHODS=FS
  -sEXPORTED_FUNCTIONS=_main,_malloc,_free,${exports})
