# Compiler caches hash only the file that -fplugin names, so the loader contains a
# hash of all plugins.
list(TRANSFORM plugin_targets REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE plugin_files)
add_custom_command(OUTPUT PluginHash.cpp
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${plugin_files}" -DOUTPUT=PluginHash.cpp
    -P "${CMAKE_CURRENT_SOURCE_DIR}/HashPlugins.cmake"
  DEPENDS ${plugin_targets} "${CMAKE_CURRENT_SOURCE_DIR}/HashPlugins.cmake" VERBATIM)

xref_plugin_module(xref_loader
  LibstdcxxCompat.cpp
  Loader.cpp
  "${CMAKE_CURRENT_BINARY_DIR}/PluginHash.cpp")
set_target_properties(xref_loader PROPERTIES OUTPUT_NAME xref)
target_link_libraries(xref_loader PRIVATE ${CMAKE_DL_LIBS})
