xref_plugin_library(xref_plugin_compat
  SOURCES
    ClangCompat.h)
