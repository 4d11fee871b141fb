# The script of the `xref` target: updates xref.idx after the objects are built.
# It runs in the build directory. STATE_DIRECTORY contains Settings.cmake, which
# xrefConfig.cmake generates.

cmake_minimum_required(VERSION 3.20...4.4)
include("${STATE_DIRECTORY}/Settings.cmake")

set(object_list "${STATE_DIRECTORY}/objects.txt")
set(database "${STATE_DIRECTORY}/compile_commands.json")

# Matches a target's object directory, whose name is a hash if
# CMAKE_INTERMEDIATE_DIR_STRATEGY is SHORT.
string(REPEAT "[0-9a-f]" 8 hash_regex)
set(object_directory_regex "(CMakeFiles/[^/ ]+\\.dir|\\.o/${hash_regex})/${config_subdirectory}")

# Deletes the shards of objects that are no longer part of the build. CMake has
# no record of those objects, so `clean` would not delete their shards.
function(remove_obsolete_shards)
  if(NOT EXISTS "${object_list}")
    return()
  endif()
  file(STRINGS "${object_list}" obsolete_objects ENCODING UTF-8)
  list(REMOVE_ITEM obsolete_objects "" ${objects})
  foreach(object IN LISTS obsolete_objects)
    file(REMOVE "${object}.xref")
  endforeach()
endfunction()

# Lists the objects that exist, and defines is_built_DIRECTORY for their object
# directories. A target excluded from `all` is thus indexed only once it is built.
function(write_object_list)
  file(WRITE "${object_list}.new" "")
  foreach(object IN LISTS objects)
    if(EXISTS "${object}")
      file(APPEND "${object_list}.new" "${object}\n")
      string(REGEX MATCH "${object_directory_regex}" object_directory "${object}")
      set("is_built_${object_directory}" ON PARENT_SCOPE)
    endif()
  endforeach()
  file(RENAME "${object_list}.new" "${object_list}")
endfunction()

# Writes the compile commands of the built targets. The build's own compilation
# database may also cover other targets and configurations.
function(write_compilation_database)
  set(commands "")
  if(EXISTS compile_commands.json)
    file(READ compile_commands.json commands)
  endif()
  # Use JSON escapes for the characters that are special in a CMake list.
  string(REPLACE ";" "\\u003b" commands "${commands}")
  string(REPLACE "[" "\\u005b" commands "${commands}")
  string(REPLACE "]" "\\u005d" commands "${commands}")
  string(REGEX MATCHALL "{\n(  [^\n]*\n)+}" commands "${commands}")

  set(separator "")
  file(WRITE "${database}.new" "[")
  foreach(command IN LISTS commands)
    if(command MATCHES " -o [^ ]*(${object_directory_regex})"
        OR command MATCHES "(${object_directory_regex})")
      if(DEFINED "is_built_${CMAKE_MATCH_1}")
        file(APPEND "${database}.new" "${separator}\n${command}")
        set(separator ",")
      endif()
    endif()
  endforeach()
  file(APPEND "${database}.new" "\n]\n")
  # Preserves the timestamp if the content is unchanged.
  configure_file("${database}.new" "${database}" COPYONLY)
endfunction()

# Creates shards for a compiler that cannot load the plugin.
function(scan_sources)
  # `xref scan` queries a GCC for its defaults only if that GCC is on PATH.
  list(JOIN compiler_directories ":" compiler_path)
  set(ENV{PATH} "$ENV{PATH}:${compiler_path}")
  list(TRANSFORM plugin_args PREPEND --extra-arg=)
  execute_process(COMMAND "${program}" scan "${database}" ${plugin_args} RESULT_VARIABLE status)
  # Status 1 means that some units have no shard, which the merge reports.
  if(NOT status MATCHES "^[01]$")
    message(FATAL_ERROR "xref scan failed with status ${status}")
  endif()
endfunction()

remove_obsolete_shards()
write_object_list()
write_compilation_database()
if(clang)
  set(ENV{XREF_CLANG} "${clang}")
endif()
if(should_scan)
  scan_sources()
  list(REMOVE_ITEM XREF_MERGE_ARGS --refresh)
endif()
execute_process(RESULT_VARIABLE status COMMAND "${program}" merge "@${object_list}"
  "${database}" --root "${XREF_ROOT}" -o xref.idx ${XREF_MERGE_ARGS})
if(status)
  message(FATAL_ERROR "xref merge failed with status ${status}")
endif()
