# Functions that declare xref's own targets.

# xref_library(NAME [LINKED_INTO_PLUGIN] SOURCES ... [LIBRARIES ...])
# A library that the plugins link is never instrumented: the Clang that loads
# them has no sanitizer runtime.
function(xref_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg LINKED_INTO_PLUGIN "" "SOURCES;LIBRARIES")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC ${arg_LIBRARIES})
  if(NOT arg_LINKED_INTO_PLUGIN)
    xref_sanitize(${name})
    xref_use_precompiled_header(${name} xref_pch)
  endif()
endfunction()

# xref_protobuf(TARGET FILE): adds the code generated from a .proto file.
function(xref_protobuf target file)
  cmake_path(GET file STEM stem)
  set(output_directory "${CMAKE_CURRENT_BINARY_DIR}/generated")
  file(MAKE_DIRECTORY "${output_directory}")
  set(source "${output_directory}/${stem}.pb.cc")
  add_custom_command(OUTPUT "${source}" "${output_directory}/${stem}.pb.h"
    COMMAND "${XREF_PROTOC}" --cpp_out "${output_directory}" "${file}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" DEPENDS "${file}" VERBATIM)
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -w)
  target_include_directories(${target} SYSTEM PUBLIC "${output_directory}")
  target_link_libraries(${target} PUBLIC xref_protobuf_lite)
endfunction()
