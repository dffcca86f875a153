# The kernels and their driver alone, with the project's flags. They need no other library.
cmake_minimum_required(VERSION 4.4)
project(texbake_kernel_driver LANGUAGES C)

cmake_path(SET texbake_SOURCE_DIR NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
include(${texbake_SOURCE_DIR}/cmake/compile.cmake)

file(GLOB kernels CONFIGURE_DEPENDS ${texbake_SOURCE_DIR}/src/*/*kernels.c)
texbake_add_kernels(objects ${kernels})
add_executable(driver driver.c ${objects})
texbake_configure(driver)
target_link_libraries(driver PRIVATE m)
