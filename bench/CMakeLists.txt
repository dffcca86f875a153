add_library(texbake_bench STATIC common/corpus.c common/process.c)
texbake_configure(texbake_bench)
target_include_directories(texbake_bench PUBLIC common)
target_compile_definitions(texbake_bench PUBLIC TXB_TEST_FONTS="${TEXBAKE_TEST_FONTS}")
target_compile_definitions(texbake_bench PUBLIC TXB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(texbake_bench PUBLIC texbake)

# msdfgen is the peer of two benchmarks. It is searched for by hand, so that a conda prefix lends
# nothing else to the build.
set(TEXBAKE_MSDFGEN_PREFIX "" CACHE PATH "Where msdfgen is installed")
find_library(TEXBAKE_MSDFGEN_LIBRARY msdfgen-core HINTS ${TEXBAKE_MSDFGEN_PREFIX}/lib)
find_path(TEXBAKE_MSDFGEN_INCLUDE_DIR msdfgen.h HINTS ${TEXBAKE_MSDFGEN_PREFIX}/include/msdfgen)
if(TEXBAKE_MSDFGEN_LIBRARY AND TEXBAKE_MSDFGEN_INCLUDE_DIR)
  enable_language(CXX)
  get_filename_component(library_dir ${TEXBAKE_MSDFGEN_LIBRARY} DIRECTORY)
  add_library(texbake_msdfgen_peer STATIC fields/msdfgen_peer.cpp)
  texbake_configure(texbake_msdfgen_peer)
  target_compile_features(texbake_msdfgen_peer PRIVATE cxx_std_23)
  target_compile_options(texbake_msdfgen_peer PRIVATE -Wno-pedantic) # for texbake's C headers
  target_compile_definitions(texbake_msdfgen_peer INTERFACE TXB_HAS_MSDFGEN)
  target_include_directories(texbake_msdfgen_peer INTERFACE fields)
  target_include_directories(texbake_msdfgen_peer SYSTEM PRIVATE
    ${TEXBAKE_MSDFGEN_INCLUDE_DIR} ${TEXBAKE_MSDFGEN_INCLUDE_DIR}/..)
  target_link_libraries(texbake_msdfgen_peer PUBLIC ${TEXBAKE_MSDFGEN_LIBRARY})
  target_link_directories(texbake_msdfgen_peer INTERFACE ${library_dir})
endif()

# Peers are optional: a benchmark reports one that is missing.
foreach(name IN ITEMS textures fields atlas tables live sweep release colr)
  add_subdirectory(${name})
endforeach()
