xref_unit_test(SourceTests
  SOURCES
    LexerTest.cpp
    QualifiedNameTest.cpp
  LIBRARIES xref_source)
