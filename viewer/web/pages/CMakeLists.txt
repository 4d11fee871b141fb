xref_library(xref_web_pages
  SOURCES
    DirectoryPage.cpp
    FieldSearchPages.cpp
    FileToolbar.cpp
    FileToolbar.h
    HistoryPages.cpp
    NoMatches.cpp
    NoMatches.h
    Pages.h
    PlainSearchPage.cpp
    SourcePage.cpp
    StatusPage.cpp
    SymbolHeader.cpp
    SymbolHeader.h
    SymbolPages.cpp
    TreePage.cpp
  LIBRARIES xref_web_render)
