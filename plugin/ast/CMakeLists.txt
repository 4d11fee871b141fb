xref_plugin_library(xref_plugin_ast
  SOURCES
    ForwardedConstructors.cpp
    ForwardedConstructors.h
    RefCollector.cpp
    RefCollector.h
    WalkAttrs.cpp
    WalkCalls.cpp
    WalkDecls.cpp
    WalkExprs.cpp
    WalkSpecialForms.cpp
    WalkSpecializations.cpp
    WalkTypes.cpp
    Walker.h
  LIBRARIES xref_plugin_preprocessor xref_plugin_symbols)
