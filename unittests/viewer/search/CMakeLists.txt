xref_unit_test(SearchTests
  SOURCES
    QueryParserTest.cpp
    SearchPropertiesTest.cpp
  LIBRARIES xref_search)
