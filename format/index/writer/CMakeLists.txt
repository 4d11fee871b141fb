xref_library(xref_index_writer
  SOURCES
    AnnotationBuilder.cpp
    AnnotationBuilder.h
    ChunkSetTable.cpp
    ChunkSetTable.h
    IndexAssembler.cpp
    IndexAssembler.h
    IndexWriter.cpp
    IndexWriter.h
    RefBlockBuilder.cpp
    RefBlockBuilder.h
    RefBlockEncoder.cpp
    RefBlockEncoder.h
    SymbolTableWriter.cpp
    SymbolTableWriter.h
  LIBRARIES xref_index)
