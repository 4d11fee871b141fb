xref_unit_test(LspTests
  SOURCES
    LineMappingTest.cpp
  LIBRARIES xref_lsp)
