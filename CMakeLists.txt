cmake_minimum_required(VERSION 4.4)
project(xref VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A compiler-exact cross-reference for C and C++")

# Clang is also accepted: it builds the fuzzers, and xref as a benchmark input.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "xref needs GCC 16 or later, but ${CMAKE_CXX_COMPILER} is version "
    "${CMAKE_CXX_COMPILER_VERSION}; run scripts/install-toolchain to install it")
endif()

option(XREF_TESTS "Build the tests" OFF)
option(XREF_SANITIZE "Build everything but the plugins with ASan and UBSan" OFF)
option(XREF_FUZZ "Build the fuzzers, and instrument all code for them; needs Clang" OFF)
option(XREF_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${XREF_WERROR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
  -ffunction-sections -fdata-sections)
# LLVM 19's headers include <ciso646>, for which libstdc++ has a #warning.
add_compile_options(-Wno-cpp)
# GCC reports false positives in std::optional and in Clang's headers.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-nonnull>")
add_link_options(-Wl,--gc-sections
  "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-static-libstdc++;-static-libgcc>")
include_directories("${PROJECT_SOURCE_DIR}")

# The build tree has the same layout as an installation, so the program finds the
# plugins by the same relative path in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/xref")

include(cmake/Dependencies.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/PrecompiledHeaders.cmake)
include(cmake/Targets.cmake)

add_subdirectory(support)
add_subdirectory(format)
add_subdirectory(plugin)
add_subdirectory(scanner)
add_subdirectory(merger)
add_subdirectory(viewer)
add_subdirectory(cli)
add_subdirectory(packaging)
add_subdirectory(bench)
if(XREF_TESTS)
  add_subdirectory(test)
  add_subdirectory(unittests)
elseif(XREF_FUZZ)
  add_subdirectory(test/fuzz)
endif()
