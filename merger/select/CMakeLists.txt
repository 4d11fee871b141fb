xref_library(xref_merger_select
  SOURCES
    BaseUnits.cpp
    BaseUnits.h
    MissingShards.cpp
    MissingShards.h
    SelectionContext.h
    UnitSelector.cpp
    UnitSelector.h
  LIBRARIES xref_merger_input)
