xref_plugin_library(xref_plugin_symbols
  SOURCES
    DeclProperties.cpp
    DeclProperties.h
    SymbolIdCache.cpp
    SymbolIdCache.h
    SymbolKeyHasher.cpp
    SymbolKeyHasher.h
    SymbolScopes.cpp
    TemplatePatterns.cpp
    TemplatePatterns.h
    WrittenTypes.h
  LIBRARIES xref_plugin_source)
