xref_unit_test(AnalysisTests
  SOURCES
    UnifiedDiffTest.cpp
  LIBRARIES xref_analysis)
