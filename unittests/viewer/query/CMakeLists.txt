xref_unit_test(QueryTests
  SOURCES
    DeclTextTest.cpp
    IndexSnapshotTest.cpp
  LIBRARIES xref_query)
