xref_find(path XREF_DTL_INCLUDE libdtl-dev dtl/dtl.hpp)
xref_stop_if_missing()

xref_library(xref_lsp
  SOURCES
    DocumentStore.cpp
    DocumentStore.h
    DocumentView.cpp
    DocumentView.h
    Handlers.h
    Hierarchy.cpp
    JSONTransport.cpp
    JSONTransport.h
    LineDiff.cpp
    LineDiff.h
    LineMapping.cpp
    LineMapping.h
    Navigation.cpp
    Protocol.cpp
    Protocol.h
    Server.cpp
    Server.h
    SymbolItem.cpp
    SymbolItem.h
    Symbols.cpp
  LIBRARIES xref_api)
target_include_directories(xref_lsp SYSTEM PRIVATE "${XREF_DTL_INCLUDE}")
target_compile_definitions(xref_lsp PRIVATE XREF_VERSION="${PROJECT_VERSION}")
# dtl 1.20 has an ill-formed member function of a template, which compilers
# reject even though it is never instantiated.
set_source_files_properties(LineDiff.cpp PROPERTIES COMPILE_OPTIONS
  "$<IF:$<CXX_COMPILER_ID:GNU>,-Wno-template-body,-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20>")
