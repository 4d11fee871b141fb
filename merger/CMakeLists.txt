add_subdirectory(context)
add_subdirectory(input)
add_subdirectory(select)
add_subdirectory(link)

xref_library(xref_merger
  SOURCES
    Driver.cpp
    Driver.h
    MergeOptions.h
    Refresh.cpp
    Refresh.h
    RootCheck.cpp
    RootCheck.h
    StoreGC.cpp
    StoreGC.h
  LIBRARIES xref_migration xref_merger_select xref_merger_link xref_scanner)
