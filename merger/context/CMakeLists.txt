xref_library(xref_merger_context
  SOURCES
    IndexedVector.h
    LinkContext.cpp
    LinkContext.h
    Progress.h
    SourceTree.cpp
    SourceTree.h
    SymbolPool.cpp
    SymbolPool.h
    Unit.h
  LIBRARIES xref_index xref_shard)
