xref_unit_test(MergerTests
  SOURCES
    BaseUnitsTest.cpp
    IncrementalTest.cpp
    SymbolPoolTest.cpp
    TestFiles.h
    UnitSelectorTest.cpp
    WorkingDirResolverTest.cpp
  LIBRARIES xref_merger)
