# The package configuration for find_package(xref). xref_enable(TARGET...) compiles
# the targets with the plugin, and adds the target `xref`, which builds them and
# updates the index.

include_guard(GLOBAL)
cmake_policy(PUSH)
# This file runs in the user's build, which may use an older CMake.
cmake_policy(VERSION 3.20...4.4)

set(XREF_OPTIONS "" CACHE STRING "The xref plugin's options, such as system-headers;exclude=*/gen/*")
set(XREF_STORE "" CACHE STRING "ON or a directory: share the chunks of headers between shards")
set(XREF_MERGE_ARGS "--refresh" CACHE STRING "Arguments for xref merge, such as --refresh;--strict")
set(XREF_ROOT "${CMAKE_SOURCE_DIR}" CACHE PATH "The directory that paths in the index are relative to")

function(xref_enable)
  foreach(target IN LISTS ARGN)
    if(NOT TARGET "${target}")
      message(FATAL_ERROR "xref_enable: there is no target called '${target}'")
    endif()
    get_target_property(aliased_target "${target}" ALIASED_TARGET)
    if(aliased_target)
      set(target "${aliased_target}")
    endif()
    set_property(GLOBAL APPEND PROPERTY XREF_TARGETS "${target}")
  endforeach()
endfunction()

# Appends each target under `directory` to the global property XREF_TARGETS, or to
# XREF_OPTIONAL_TARGETS if it is excluded from `all`.
function(_xref_collect_targets directory is_directory_excluded)
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(is_excluded TARGET "${target}" PROPERTY EXCLUDE_FROM_ALL)
    if(is_excluded OR (is_directory_excluded AND "${is_excluded}" STREQUAL ""))
      set_property(GLOBAL APPEND PROPERTY XREF_OPTIONAL_TARGETS "${target}")
    else()
      set_property(GLOBAL APPEND PROPERTY XREF_TARGETS "${target}")
    endif()
  endforeach()
  get_property(subdirectories DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(subdirectory IN LISTS subdirectories)
    get_property(is_excluded DIRECTORY "${subdirectory}" PROPERTY EXCLUDE_FROM_ALL)
    if(is_directory_excluded OR is_excluded)
      set(is_excluded ON)
    endif()
    _xref_collect_targets("${subdirectory}" "${is_excluded}")
  endforeach()
endfunction()

# Sets `plugin_args` to the compiler arguments for XREF_OPTIONS and XREF_STORE.
function(_xref_get_plugin_args)
  set(plugin_args ${XREF_OPTIONS})
  if(XREF_STORE MATCHES "^(ON|on|On|TRUE|true|YES|yes|1)$")
    list(APPEND plugin_args "store=${CMAKE_BINARY_DIR}/xref-store")
    set_property(DIRECTORY APPEND PROPERTY ADDITIONAL_CLEAN_FILES xref-store)
  elseif(XREF_STORE)
    get_filename_component(store "${XREF_STORE}" ABSOLUTE BASE_DIR "${CMAKE_BINARY_DIR}")
    list(APPEND plugin_args "store=${store}")
  endif()
  list(TRANSFORM plugin_args PREPEND -fplugin-arg-xref-)
  set(plugin_args "${plugin_args}" PARENT_SCOPE)
endfunction()

# Checks which of the enabled compilers can load the plugin, and sets:
#   compile_options       the options that load it, for those that can
#   clang                 the path of one that can
#   should_scan           ON if any cannot
#   compiler_directories  the directories of those that cannot
function(_xref_check_compilers program plugin_args)
  set(output_variables compile_options clang should_scan compiler_directories)
  foreach(variable IN LISTS output_variables)
    set(${variable} "")
  endforeach()
  get_property(enabled_languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  foreach(language C CXX OBJC OBJCXX)
    if(NOT language IN_LIST enabled_languages)
      continue()
    elseif(NOT CMAKE_${language}_COMPILER_LOADED)
      # Only a subdirectory enabled this language.
      include("${CMAKE_PLATFORM_INFO_DIR}/CMake${language}Compiler.cmake")
    endif()
    string(STRIP "${CMAKE_${language}_COMPILER} ${CMAKE_${language}_COMPILER_ARG1}" compiler)
    execute_process(COMMAND "${program}" flags --compiler "${compiler}"
      RESULT_VARIABLE status OUTPUT_VARIABLE flags ERROR_VARIABLE error_message)
    if(status)
      string(REGEX REPLACE "[;\n].*" "" error_message "${error_message}")
      message(STATUS "${error_message}; the index will be made by parsing with Clang")
      set(should_scan ON)
      cmake_path(GET CMAKE_${language}_COMPILER PARENT_PATH compiler_directory)
      list(APPEND compiler_directories "${compiler_directory}")
      continue()
    endif()
    if(NOT CMAKE_${language}_COMPILER_ARG1)
      set(clang "${compiler}")
    endif()
    separate_arguments(flags UNIX_COMMAND "${flags}")
    list(FILTER flags INCLUDE REGEX "^-fplugin")
    foreach(flag IN LISTS flags plugin_args)
      list(APPEND compile_options "$<$<COMPILE_LANGUAGE:${language}>:${flag}>")
    endforeach()
  endforeach()
  foreach(variable IN LISTS output_variables)
    set(${variable} "${${variable}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Sets `program` to the real path of the xref program.
function(_xref_find_program module_directory)
  find_program(xref_program xref HINTS "${module_directory}/../../bin" NO_CACHE NO_CMAKE_PATH
    NO_CMAKE_ENVIRONMENT_PATH NO_CMAKE_FIND_ROOT_PATH)
  if(NOT xref_program)
    message(FATAL_ERROR "cannot find the xref program in ${module_directory}/../../bin or on PATH")
  endif()
  file(REAL_PATH "${xref_program}" real_path)
  set(program "${real_path}" PARENT_SCOPE)
endfunction()

# Adds the compile options and the `xref` target. It runs after the whole project
# has been read, so that the project cannot overwrite the properties that it sets.
function(_xref_add_index_target)
  get_property(should_index_all GLOBAL PROPERTY XREF_ALL_TARGETS)
  if(should_index_all)
    _xref_collect_targets("${CMAKE_SOURCE_DIR}" OFF)
  endif()
  get_property(required_targets GLOBAL PROPERTY XREF_TARGETS)
  get_property(optional_targets GLOBAL PROPERTY XREF_OPTIONAL_TARGETS)
  set(targets ${required_targets} ${optional_targets})
  if(NOT targets AND NOT should_index_all)
    return()
  endif()
  list(REMOVE_DUPLICATES targets)

  file(REAL_PATH "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" module_directory)
  _xref_find_program("${module_directory}")
  get_filename_component(plugin "${program}/../../lib/xref/xref.so" ABSOLUTE)
  # The flags contain the plugin's id, so reconfiguring for a changed plugin
  # recompiles every source.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${plugin}")
  _xref_get_plugin_args()
  _xref_check_compilers("${program}" "${plugin_args}")

  set(index_target xref)
  if(TARGET xref)
    set(index_target xref-index)
    message(STATUS
      "xref: the project has its own target 'xref'; build '${index_target}' for the index")
  endif()
  set(state_directory "${CMAKE_BINARY_DIR}/CMakeFiles/xref.work/$<CONFIG>")
  add_custom_target(${index_target}
    COMMAND "${CMAKE_COMMAND}" "-DSTATE_DIRECTORY=${state_directory}"
      -P "${module_directory}/UpdateIndex.cmake"
    WORKING_DIRECTORY "${CMAKE_BINARY_DIR}" COMMENT "Updating xref.idx" USES_TERMINAL VERBATIM)
  set_property(DIRECTORY APPEND PROPERTY ADDITIONAL_CLEAN_FILES xref.idx)

  set(objects "")
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(is_imported ${target} IMPORTED)
    if(is_imported OR NOT type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE|OBJECT)_LIBRARY)$")
      continue()
    endif()
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS ${compile_options})
    set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    set(target_objects "$<TARGET_OBJECTS:${target}>")
    set_property(TARGET ${target} APPEND PROPERTY ADDITIONAL_CLEAN_FILES
      "$<JOIN:${target_objects},.xref$<SEMICOLON>>.xref")
    string(APPEND objects "${target_objects};")
    if(target IN_LIST required_targets)
      add_dependencies(${index_target} ${target})
    endif()
  endforeach()

  # The variables that UpdateIndex.cmake reads.
  get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(config_subdirectory "$<$<BOOL:${is_multi_config}>:$<CONFIG>/>")
  set(settings "")
  foreach(variable program clang should_scan compiler_directories plugin_args objects
      config_subdirectory XREF_ROOT XREF_MERGE_ARGS)
    string(APPEND settings "set(${variable} [==[${${variable}}]==])\n")
  endforeach()
  file(GENERATE OUTPUT "${state_directory}/Settings.cmake" CONTENT "${settings}")
endfunction()

# Deferring twice orders the call after the project's own deferred calls.
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
  CALL cmake_language DEFER CALL _xref_add_index_target)
cmake_policy(POP)
