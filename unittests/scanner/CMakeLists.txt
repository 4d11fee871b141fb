xref_unit_test(ScannerTests
  SOURCES
    ArgumentAdjusterTest.cpp
    CompilationDatabaseTest.cpp
  LIBRARIES xref_scanner)
