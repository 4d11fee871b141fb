add_executable(xref-coverage
  Coverage.cpp
  MacroUsage.h
  TokenContext.h
  TokenizedFile.h)
add_executable(xref-names Names.cpp)

foreach(tool xref-coverage xref-names)
  target_link_libraries(${tool} PRIVATE xref_analysis)
  set_target_properties(${tool} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/bin")
endforeach()
