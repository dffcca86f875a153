# base and platform are a target of their own, because tests link them without the rest.
texbake_glob_for_system(sources base/*.c platform/*.c)
if(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "/thread_posix\\.c$")
endif()
texbake_add_objects(texbake_base ${sources})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "^(base|platform|cli|baked)/")
set(kernel_sources ${sources})
list(FILTER kernel_sources INCLUDE REGEX "kernels\\.c$")
list(FILTER sources EXCLUDE REGEX "kernels\\.c$")
texbake_add_objects(texbake_core ${sources})
if(EXISTS ${TEXBAKE_STB_INCLUDE_DIR}/stb_image_resize2.h)
  target_compile_definitions(texbake_core PRIVATE TXB_HAS_STB_RESIZE_2)
endif()

# --format c prints what the loader of texbake::baked loads. A shared library does not export this
# copy, and a static link takes each object from just one of the two archives.
file(GLOB sources CONFIGURE_DEPENDS baked/*.c)
add_library(texbake_loader OBJECT ${sources})
texbake_configure(texbake_loader)
set_target_properties(texbake_loader PROPERTIES POSITION_INDEPENDENT_CODE ON)

set(objects $<TARGET_OBJECTS:texbake_base> $<TARGET_OBJECTS:texbake_core> $<TARGET_OBJECTS:texbake_loader>)
texbake_add_kernels(objects ${kernel_sources})
set(TEXBAKE_OBJECTS ${objects} PARENT_SCOPE)

add_library(texbake ${objects})
texbake_publish(texbake texbake)
target_link_libraries(texbake PRIVATE
  ${TEXBAKE_DEPENDENCIES_TARGET} Threads::Threads ${TEXBAKE_SYSTEM_LIBRARIES})
if(NOT TEXBAKE_BUNDLED_DEPENDENCIES)
  set_target_properties(texbake PROPERTIES LINKER_LANGUAGE C)
elseif(BUILD_SHARED_LIBS)
  texbake_link_self_contained(texbake)
endif()
