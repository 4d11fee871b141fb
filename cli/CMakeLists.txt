add_executable(xref
  Command.h
  Diff.cpp
  Dump.cpp
  Export.cpp
  Flags.cpp
  Gc.cpp
  Graphs.cpp
  Impact.cpp
  Lsp.cpp
  Main.cpp
  Merge.cpp
  Outline.cpp
  QueryCommand.cpp
  QueryCommand.h
  References.cpp
  Scan.cpp
  Search.cpp
  Serve.cpp
  Status.cpp
  Unused.cpp)
xref_sanitize(xref)
xref_use_precompiled_header(xref xref_pch)
set_source_files_properties(Main.cpp PROPERTIES
  COMPILE_DEFINITIONS XREF_VERSION="${PROJECT_VERSION}")
target_include_directories(xref SYSTEM PRIVATE "${XREF_CLI11_INCLUDE}")
target_link_libraries(xref PRIVATE
  xref_export
  xref_lsp
  xref_merger
  xref_text
  xref_web_server
  xref_web_static_site
)
install(TARGETS xref RUNTIME DESTINATION bin)
