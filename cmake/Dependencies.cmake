# Finds xref's dependencies, and reports the Debian packages of missing ones. The
# xref program links them statically, because loading a shared library takes longer
# than a query.

# xref_find(<path|library|program> VARIABLE PACKAGE find-arguments...)
# Calls find_path, find_library or find_program, and records PACKAGE if it fails.
function(xref_find kind variable package)
  cmake_language(CALL find_${kind} ${variable} ${ARGN})
  if(NOT ${variable})
    set_property(GLOBAL APPEND PROPERTY XREF_MISSING ${package})
  endif()
endfunction()

# Fails with one message that lists every package that xref_find has recorded.
function(xref_stop_if_missing)
  get_property(missing_packages GLOBAL PROPERTY XREF_MISSING)
  if(missing_packages)
    list(REMOVE_DUPLICATES missing_packages)
    list(JOIN missing_packages " " missing_packages)
    message(FATAL_ERROR "Missing packages. On Debian 12:\n"
      "  sudo apt-get install ${missing_packages}")
  endif()
endfunction()

set(XREF_LLVM_ROOT /usr/lib/llvm-22 CACHE PATH
  "The LLVM installation whose Support library the xref program links")
xref_find(path XREF_LLVM_INCLUDE llvm-22-dev llvm/Support/Error.h
  PATHS "${XREF_LLVM_ROOT}/include" NO_DEFAULT_PATH)
foreach(component BinaryFormat Support Demangle)
  xref_find(library XREF_LLVM_${component} llvm-22-dev libLLVM${component}.a
    PATHS "${XREF_LLVM_ROOT}/lib" NO_DEFAULT_PATH)
endforeach()
xref_find(program XREF_PROTOC protobuf-compiler protoc)
xref_find(library XREF_PROTOBUF_STATIC libprotobuf-dev libprotobuf-lite.a)
xref_find(library XREF_PROTOBUF_SHARED libprotobuf-dev protobuf-lite)
xref_find(library XREF_ZSTD_STATIC libzstd-dev libzstd.a)
xref_find(library XREF_ZSTD_SHARED libzstd-dev zstd)
xref_find(library XREF_RE2 libre2-dev libre2.a)
xref_find(path XREF_XXHASH_INCLUDE libxxhash-dev xxhash.h)
xref_find(path XREF_CLI11_INCLUDE libcli11-dev CLI/CLI.hpp)
xref_stop_if_missing()

find_package(Threads REQUIRED)

add_library(xref_llvm INTERFACE)
target_include_directories(xref_llvm SYSTEM INTERFACE "${XREF_LLVM_INCLUDE}")
target_link_libraries(xref_llvm INTERFACE
  "${XREF_LLVM_BinaryFormat}" "${XREF_LLVM_Support}" "${XREF_LLVM_Demangle}" Threads::Threads)

# Programs link these statically. Plugins cannot, as the archives are not
# position-independent.
set(is_executable "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
add_library(xref_zstd INTERFACE)
target_link_libraries(xref_zstd INTERFACE
  "$<IF:${is_executable},${XREF_ZSTD_STATIC},${XREF_ZSTD_SHARED}>")
add_library(xref_protobuf_lite INTERFACE)
target_link_libraries(xref_protobuf_lite INTERFACE
  "$<IF:${is_executable},${XREF_PROTOBUF_STATIC},${XREF_PROTOBUF_SHARED}>")
