# Precompiles the standard and LLVM headers that most sources include.
# scripts/lint parses every source without them, and so detects a missing #include.

set(xref_common_headers
  <algorithm> <format> <functional> <map> <memory> <mutex> <optional> <ranges> <set> <string>
  <variant> <vector>
  <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h>
  <llvm/Support/Endian.h> <llvm/Support/Error.h> <llvm/Support/FileSystem.h>
  <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h> <llvm/Support/MemoryBuffer.h>
  <llvm/Support/Path.h>)

# xref_precompiled_header(NAME [HEADER...]): precompiles the common headers and HEADERs.
function(xref_precompiled_header name)
  # CMake precompiles headers only for a target that has a source.
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  target_link_libraries(${name} PRIVATE xref_llvm)
  target_precompile_headers(${name} PRIVATE ${xref_common_headers} ${ARGN})
  xref_sanitize(${name})
endfunction()

# xref_use_precompiled_header(TARGET NAME)
function(xref_use_precompiled_header target name)
  target_precompile_headers(${target} REUSE_FROM ${name})
  # The header is valid only with -fPIC, but CMake gives a program -fPIE.
  target_compile_options(${target} PRIVATE -fPIC)
endfunction()

xref_precompiled_header(xref_pch)
