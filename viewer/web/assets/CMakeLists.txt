# The compiler's dependency file lists the files that Assets.cpp embeds.
xref_library(xref_web_assets
  SOURCES
    Assets.cpp
    Assets.h
  LIBRARIES xref_support)
