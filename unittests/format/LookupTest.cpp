//===- LookupTest.cpp - Test the lookup of paths and symbol names ---------===//

#include "unittests/format/IndexTestUtils.h"

namespace xref::unittest {
namespace {

using index::writer::IndexContents;

RC_GTEST_PROP(IndexReader, FindsEachPathThatContainsASubstring, ()) {
  std::vector<std::string> Paths(generateBelow(30));
  const std::string Substring =
      std::array{"a", "ab", "b/A", "bb"}[generateBelow(4)];
  IndexContents Contents;
  std::vector<index::FileIdx> ExpectedFiles;
  for (std::string &Path : Paths) {
    for (uint32_t I = generateBelow(5); I; --I)
      Path += "aAb/"[generateBelow(4)];
    const bool IsPrimary = generateBelow(4);
    if (IsPrimary && llvm::StringRef(Path).contains_insensitive(Substring))
      ExpectedFiles.push_back(
          static_cast<index::FileIdx>(Contents.Files.size()));
    Contents.Files.push_back(
        {.Flags = IsPrimary ? index::FileRecord::IsPrimary : 0U, .Path = Path});
  }
  RC_ASSERT(writeAndOpenIndex(Contents)->findPrimaryFilesBySubstring(
                Substring) == ExpectedFiles);
}

RC_GTEST_PROP(SymbolTable, FindsEveryNameAndSubstring, ()) {
  std::vector<std::string> Names(generateBelow(700));
  for (std::string &Name : Names)
    for (uint32_t I = generateBelow(4); I; --I)
      Name += std::array{"get", "Set", "_", "getter"}[generateBelow(4)];
  llvm::sort(Names);
  IndexContents Contents;
  Contents.SymbolIds.resize(Names.size());
  Contents.Symbols = index::writer::encodeSymbolTable(
      Names.size(), [&](uint32_t Begin, uint32_t End, auto &Writer) {
        for (uint32_t Row = Begin; Row < End; ++Row)
          Writer.addSymbol(Names[Row], {format::SymbolKind::Function});
      });
  const auto Index = writeAndOpenIndex(Contents);

  for (const llvm::StringRef Query :
       {"", "get", "getterSet", "tset", "absent"}) {
    ptrdiff_t ExactMatchCount = 0, SubstringMatchCount = 0;
    index::forEachSymbolWithName(
        *Index, Query, [&](auto, const auto &) { ++ExactMatchCount; });
    index::forEachSymbolWithSubstring(
        *Index, Query, [&](auto, const auto &) { ++SubstringMatchCount; });
    RC_ASSERT(ExactMatchCount == llvm::count(Names, Query));
    RC_ASSERT(SubstringMatchCount ==
              llvm::count_if(Names, [&](llvm::StringRef Name) {
                return Name.lower().contains(Query.lower());
              }));
  }
}

} // namespace
} // namespace xref::unittest
