# The part that the plugins link. It cannot use LLVM, whose version there is that
# of the Clang that loads the plugin.
xref_library(xref_support_core LINKED_INTO_PLUGIN
  SOURCES
    AtomicFile.cpp
    AtomicFile.h
    Compression.cpp
    Compression.h
    FileTypes.h
    Hash.cpp
    Hash.h
    Varint.h
  LIBRARIES xref_zstd)
target_include_directories(xref_support_core SYSTEM PRIVATE "${XREF_XXHASH_INCLUDE}")

xref_library(xref_support
  SOURCES
    Algorithm.h
    ConcurrentCache.h
    Error.h
    FileStatus.cpp
    FileStatus.h
    InputFile.cpp
    InputFile.h
    OutputFile.cpp
    OutputFile.h
    PackedOptional.h
    Parallel.cpp
    Parallel.h
    Path.cpp
    Path.h
    StringSearch.cpp
    StringSearch.h
    Subprocess.cpp
    Subprocess.h
  LIBRARIES xref_support_core xref_llvm)

add_subdirectory(encoding)
