xref_library(xref_text xref_query)
