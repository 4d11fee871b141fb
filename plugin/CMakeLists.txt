# xref.so, the loader, and one xref-N.so for each Clang whose headers are found.
# None of them links Clang: their undefined symbols resolve to the Clang that loads them.

set(XREF_CLANG_VERSIONS "" CACHE STRING
  "The major versions of Clang to build plugins for; empty for all that are found")
set(minimum_clang_version 14)

set(versions ${XREF_CLANG_VERSIONS})
if(NOT versions)
  list(TRANSFORM CMAKE_PREFIX_PATH APPEND /include OUTPUT_VARIABLE prefix_directories)
  file(GLOB debian_directories /usr/lib/llvm-*/include)
  foreach(directory IN LISTS prefix_directories debian_directories ITEMS "${XREF_LLVM_INCLUDE}")
    if(EXISTS "${directory}/clang/Basic/Version.inc" AND EXISTS "${directory}/llvm/ADT/StringRef.h")
      file(STRINGS "${directory}/clang/Basic/Version.inc" version_line
        REGEX "CLANG_VERSION_MAJOR [0-9]")
      string(REGEX MATCH "[0-9]+" version "${version_line}")
      if(version GREATER_EQUAL minimum_clang_version AND NOT version IN_LIST versions)
        list(APPEND versions ${version})
        set(include_hint_${version} "${directory}")
      endif()
    endif()
  endforeach()
endif()
if(NOT versions)
  set(versions 22)
endif()
set_property(GLOBAL PROPERTY XREF_PLUGIN_VERSIONS ${versions})
list(JOIN versions ", " version_names)
message(STATUS "Building plugins for Clang ${version_names}")

# xref_plugin_library(NAME SOURCES ... [LIBRARIES ...])
# An interface library, because its sources are compiled once for each Clang.
function(xref_plugin_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_library(${name} INTERFACE)
  target_sources(${name} INTERFACE ${arg_SOURCES})
  target_link_libraries(${name} INTERFACE ${arg_LIBRARIES})
endfunction()

# xref_plugin_module(NAME SOURCE...)
# Every compile pays for each exported symbol and relocation, so both are kept to a minimum.
function(xref_plugin_module name)
  set(version_script "${PROJECT_SOURCE_DIR}/plugin/loader/exports.map")
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX ""
    VISIBILITY_INLINES_HIDDEN ON LINK_DEPENDS "${version_script}")
  target_compile_options(${name} PRIVATE -fno-exceptions -fno-rtti -fno-plt)
  target_link_options(${name} PRIVATE -Wl,-O1,--as-needed,-z,now,-z,nodelete
    "LINKER:--version-script=${version_script}")
  install(TARGETS ${name} LIBRARY DESTINATION lib/xref)
endfunction()

# Each directory may depend only on those before it.
foreach(directory adt compat runtime model observer source symbols preprocessor ast chunk
    header_cache output frontend)
  add_subdirectory(${directory})
endforeach()

foreach(version IN LISTS versions)
  set(search_paths ${include_hint_${version}} /usr/lib/llvm-${version}/include)
  xref_find(path XREF_CLANG_${version}_INCLUDE libclang-${version}-dev
    clang/Basic/Version.inc PATHS ${search_paths} NO_DEFAULT_PATH)
  xref_find(path XREF_LLVM_${version}_INCLUDE llvm-${version}-dev
    llvm/ADT/StringRef.h PATHS ${search_paths} NO_DEFAULT_PATH)
  xref_plugin_module(xref-${version} loader/LibstdcxxCompat.cpp)
  # One translation unit: parsing Clang's headers takes most of the build time,
  # and the small functions on the hot path must be inlined across files.
  set_target_properties(xref-${version} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(xref-${version} SYSTEM PRIVATE
    "${XREF_CLANG_${version}_INCLUDE}" "${XREF_LLVM_${version}_INCLUDE}")
  if(version LESS 19)
    # The headers of these versions are not valid C++23, and do not include <cstdint> themselves.
    set_target_properties(xref-${version} PROPERTIES CXX_STANDARD 20)
    target_compile_options(xref-${version} PRIVATE "SHELL:-include cstdint")
  endif()
  target_link_libraries(xref-${version} PRIVATE xref_plugin_frontend)
  list(APPEND plugin_targets xref-${version})
endforeach()
xref_stop_if_missing()

add_subdirectory(loader)
