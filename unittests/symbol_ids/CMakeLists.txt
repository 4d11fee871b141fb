xref_unit_test(SymbolIdTests
  SOURCES
    SymbolIdTest.cpp
  LIBRARIES xref_support_core)
target_compile_definitions(SymbolIdTests PRIVATE
  XREF_SYMBOL_IDS_DOCUMENT="${PROJECT_SOURCE_DIR}/docs/symbol-ids.md")
