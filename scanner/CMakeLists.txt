xref_library(xref_scanner
  SOURCES
    ArgumentAdjuster.cpp
    ArgumentAdjuster.h
    ClangSelection.cpp
    ClangSelection.h
    CompilationDatabase.cpp
    CompilationDatabase.h
    GccDefaults.cpp
    GccDefaults.h
    PluginPath.cpp
    PluginPath.h
    Scanner.cpp
    Scanner.h
    StampFile.cpp
    StampFile.h
  LIBRARIES xref_encoding xref_shard)
