xref_library(xref_format LINKED_INTO_PLUGIN
  SOURCES
    AnnotationKind.h
    Roles.cpp
    Roles.h
    SymbolKind.cpp
    SymbolKind.h
  LIBRARIES xref_support_core)
xref_protobuf(xref_format annotations.proto)

add_subdirectory(shard)
add_subdirectory(index)
add_subdirectory(migration)
