xref_library(xref_merger_link
  SOURCES
    Linker.cpp
    Linker.h
    OutputOrder.cpp
    OutputOrder.h
    RefBlockLinker.cpp
    RefBlockLinker.h
    SymbolTableBuilder.cpp
    SymbolTableBuilder.h
  LIBRARIES xref_merger_context)
