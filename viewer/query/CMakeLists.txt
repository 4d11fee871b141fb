xref_library(xref_query xref_format "${XREF_RE2}")
