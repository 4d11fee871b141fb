xref_unit_test(SupportTests
  SOURCES
    ConcurrencyTest.cpp
    EncodingTest.cpp
    OutputFileTest.cpp
    PathTest.cpp
    SubprocessTest.cpp
  LIBRARIES xref_encoding xref_support)
