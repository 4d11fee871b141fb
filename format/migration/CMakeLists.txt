xref_library(xref_migration
  SOURCES
    IndexMigration.cpp
    IndexMigration.h
  LIBRARIES xref_index_writer)
