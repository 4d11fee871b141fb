xref_unit_test(FormatTests
  SOURCES
    ExtensionTest.cpp
    IndexTestUtils.h
    LookupTest.cpp
    RefBlockTest.cpp
    TextTest.cpp
  LIBRARIES xref_index_writer xref_source)
