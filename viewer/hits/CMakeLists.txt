# Query results as lists of hits, and the JSON schema of a hit. The command line
# and the web server's /api endpoints share them.
xref_library(xref_hits
  SOURCES
    Hit.cpp
    Hit.h
    ResultHits.cpp
    ResultHits.h
  LIBRARIES xref_api)
