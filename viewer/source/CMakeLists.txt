xref_library(xref_source
  SOURCES
    ByteRange.h
    Lexer.cpp
    Lexer.h
    LineTable.cpp
    LineTable.h
    QualifiedName.cpp
    QualifiedName.h
  LIBRARIES xref_index)
