xref_library(xref_export
  SOURCES
    Scip.cpp
    Scip.h
    ScipNames.cpp
    ScipNames.h
    ScipSymbols.cpp
    ScipSymbols.h
    Tags.cpp
    Tags.h
  LIBRARIES xref_analysis xref_encoding)
xref_protobuf(xref_export scip.proto)
target_compile_definitions(xref_export PRIVATE XREF_VERSION="${PROJECT_VERSION}")
