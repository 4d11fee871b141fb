# The plugin's libraries are compiled only into the plugins, so the sources under
# test, which need LLVM but not Clang, are compiled again here.
xref_unit_test(PluginTests
  SOURCES
    ContainersTest.cpp
    OutputPathsTest.cpp
    PathNormalizerTest.cpp
    "${PROJECT_SOURCE_DIR}/plugin/output/OutputPaths.cpp"
    "${PROJECT_SOURCE_DIR}/plugin/source/PathNormalizer.cpp"
  LIBRARIES xref_llvm xref_shard_writer)
