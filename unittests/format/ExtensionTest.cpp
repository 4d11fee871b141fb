//===- ExtensionTest.cpp - Test unknown sections and diagnostic codes -----===//

#include "format/index/writer/IndexAssembler.h"
#include "unittests/format/IndexTestUtils.h"

namespace xref::unittest {
namespace {

using index::Diagnostic;
using index::DiagnosticKind;
using index::IndexReader;
using index::Section;
using index::writer::IndexAssembler;

llvm::Expected<std::unique_ptr<IndexReader>>
openInMemory(IndexAssembler &Assembler) {
  Assembler.finishLayout(/*DiagnosticCount=*/0, /*OccurrenceCount=*/0);
  return IndexReader::open(Assembler.writeToMemory("test.idx"));
}

TEST(SectionTable, SkipsUnknownTagsAndTreatsAbsentSectionsAsEmpty) {
  IndexAssembler Assembler;
  Assembler.addSection(Section{1000}, "from a later release");
  Assembler.addSection(Section::SymbolRecords, "symbols");
  Assembler.addSection(Section::Count, "the next tag");
  const auto Index = llvm::cantFail(openInMemory(Assembler));
  EXPECT_EQ(Index->getBytes(Section::SymbolRecords), "symbols");
  EXPECT_EQ(Index->getFileCount(), 0U);
  EXPECT_FALSE(Index->isCorrupt());
}

TEST(SectionTable, RejectsASectionPastTheEnd) {
  IndexAssembler Assembler;
  Assembler.addSection(Section::Files, index::Span{index::ulittle64_t(8),
                                                   index::ulittle64_t(1000)});
  EXPECT_EQ(llvm::toString(openInMemory(Assembler).takeError()),
            "test.idx is damaged; run 'xref merge' to rebuild it");
}

TEST(Diagnostic, IsStoredAsDataAndFormattedWhenRead) {
  const std::vector<Diagnostic> Diagnostics{
      index::makeDiagnostic(
          index::DiagnosticCode::StaleSidecarShard, "a.c",
          {{"shard", "{file}.xref"}, {"file", "a.h"}, {"change", "deleted"}}),
      {DiagnosticKind::MissingShard, "b.c", "later-code", {{"count", "2"}}},
      {DiagnosticKind::StaleShard, "c.c", "stale-shard", {}}};
  const auto Index = writeAndOpenIndex({.Diagnostics = Diagnostics});
  EXPECT_FALSE(Index->getBytes(Section::Diagnostics).contains("recompile"));
  EXPECT_TRUE(index::readDiagnostics(*Index) == Diagnostics);
  EXPECT_EQ(Diagnostics[0].formatMessage(),
            "stale: a.c is out of date in {file}.xref, because a.h was "
            "deleted; recompile it, or merge with --refresh");
  EXPECT_EQ(Diagnostics[1].formatMessage(),
            "missing: b.c has the problem later-code, count=2");
  EXPECT_EQ(Diagnostics[2].formatMessage(),
            "stale: c.c has the problem stale-shard");
}

} // namespace
} // namespace xref::unittest
