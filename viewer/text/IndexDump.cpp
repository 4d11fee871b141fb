//===- IndexDump.cpp - Print the units, symbols and files of an index -----===//

#include "viewer/text/Dump.h"

#include "format/index/AnnotationBlock.h"
#include "format/index/RefBlock.h"
#include "format/index/SymbolTable.h"
#include "format/index/UnitTable.h"
#include "support/Algorithm.h"
#include "support/Hash.h"
#include "support/Parallel.h"
#include "support/encoding/Terminal.h"
#include "viewer/query/TypeVariants.h"
#include "viewer/source/LineTable.h"
#include "viewer/text/DumpFormat.h"

#include <algorithm>
#include <utility>

using llvm::ArrayRef;
using llvm::raw_ostream;

namespace xref::text {

using encoding::escapeUnprintable;
using index::ChunkIdx;
using index::FileIdx;
using index::RefRecord;
using index::UnitIdx;
using query::IndexSnapshot;

namespace {

struct BlockRef {
  RefRecord Record;
  /// An index into the result of RefBlockReader::readChunkSets().
  uint32_t ChunkSetIndex;
};

/// Returns the references in \p Block that have a symbol, sorted by offset.
std::vector<BlockRef> readSortedRefs(const index::RefBlockReader &Block) {
  std::vector<BlockRef> Refs;
  Block.forEachRef([&](const RefRecord &Record, uint32_t ChunkSetIndex) {
    if (Record.Symbol)
      Refs.push_back({Record, ChunkSetIndex});
  });
  std::ranges::stable_sort(
      Refs, {}, [](const BlockRef &Ref) { return Ref.Record.Offset; });
  return Refs;
}

class IndexDumper {
public:
  explicit IndexDumper(const IndexSnapshot &Snapshot)
      : Snapshot(Snapshot), Reader(Snapshot.getReader()) {}

  void dumpContents(raw_ostream &Out) {
    // The first two fill UnitHashes and SymbolLabels, which the third reads.
    dumpUnits(Out);
    dumpSymbols(Out);
    dumpFiles(Out);
  }

private:
  void dumpUnits(raw_ostream &Out) {
    std::vector<std::string> UnitTexts;
    for (uint32_t I = 0; I < Reader.getUnitCount(); ++I) {
      UnitTexts.push_back(renderUnit(UnitIdx{I}));
      UnitHashes.push_back(support::hashBytes(UnitTexts.back()));
    }
    std::ranges::sort(UnitTexts);
    for (const std::string &Text : UnitTexts)
      Out << Text;
  }

  void dumpSymbols(raw_ostream &Out) {
    index::forEachSymbolRecord(Reader, [&](index::SymbolIdx Idx,
                                           const index::SymbolRecord &Record) {
      SymbolLabels.push_back(escapeUnprintable(Record.Name) + formatId(Idx));
      Out << "symbol " << SymbolLabels.back() << ' '
          << format::getKindName(Record.Kind);
      if (Record.Parent)
        Out << " in " << formatId(*Record.Parent);
      if (index::hasMultipleDefinitions(Reader, Idx))
        Out << " split";
      Out << ", in " << index::readPostings(Reader, Record).size()
          << " files\n";
    });
  }

  /// Renders the files in parallel, in batches that limit the memory in use.
  void dumpFiles(raw_ostream &Out) const {
    constexpr size_t BatchSize = 256;
    const std::vector<FileIdx> Files = Reader.getPrimaryFiles();
    for (size_t Begin = 0; Begin < Files.size(); Begin += BatchSize) {
      std::vector<std::string> FileTexts(
          std::min(BatchSize, Files.size() - Begin));
      support::parallelFor(
          FileTexts.size(),
          [&](size_t I) { FileTexts[I] = renderFile(Files[Begin + I]); },
          support::MinQueryParallelCount);
      for (const std::string &Text : FileTexts)
        Out << Text;
    }
  }

  std::string formatId(index::SymbolIdx Idx) const {
    return "#" + formatHash(index::getSymbolId(Reader, Idx));
  }

  std::string formatPath(FileIdx File) const {
    return escapeUnprintable(Reader.getPath(File));
  }

  /// Identifies the set of units that contain \p Chunks by its size and an
  /// order-independent checksum.
  std::string formatUnitSet(ArrayRef<ChunkIdx> Chunks) const {
    const std::vector<UnitIdx> Units =
        Snapshot.getTypeVariantResolver().findUnitsContainingChunks(Chunks);
    uint32_t Checksum = 0;
    for (const UnitIdx Unit : Units)
      Checksum += UnitHashes[std::to_underlying(Unit)];
    return std::to_string(Units.size()) + "#" +
           llvm::utohexstr(Checksum, /*LowerCase=*/true);
  }

  std::string renderUnit(UnitIdx Unit) const {
    const index::UnitDetails Details = index::readUnit(Reader, Unit);
    std::vector<FileIdx> InputFiles = Details.UnindexedFiles;
    for (const ChunkIdx Chunk : Details.Chunks)
      InputFiles.push_back(Reader.getOwningFile(Chunk));
    support::sortAndUnique(InputFiles);

    std::string Text =
        "unit " + formatPath(Reader.getMainFile(Unit)) + " " +
        escapeUnprintable(Details.Language + " " + Details.Target + " " +
                          Details.Compiler) +
        "\n";
    for (const FileIdx File : InputFiles)
      Text += "  read " + formatPath(File) + " " +
              formatHash(Reader.getFileRecord(File).Hash) + "\n";
    return Text;
  }

  std::string renderFile(FileIdx File) const {
    const source::LineTable Lines(Reader, File);
    const index::RefBlockReader Block(Reader, File);
    std::string Text;
    llvm::raw_string_ostream Out(Text);
    Out << "file " << formatPath(File) << ' '
        << formatHash(support::hashBytes(Lines.getText()))
        << (Reader.isIndexed(File) ? "\n" : " unwalked\n");
    for (const auto &[Begin, End] : Block.readSkippedRanges())
      Out << "  uncompiled " << Begin << '-' << End << '\n';

    std::vector<std::string> UnitSetLabels;
    for (const std::vector<ChunkIdx> &ChunkSet : Block.readChunkSets())
      UnitSetLabels.push_back(formatUnitSet(ChunkSet));
    const auto WritePosition = [&](uint32_t Offset) {
      const source::SourceLine Line = Lines.getLineAtOffset(Offset);
      Out << "  " << Line.Number << ':' << Line.getColumn(Offset) << ' ';
    };
    for (const BlockRef &Ref : readSortedRefs(Block)) {
      WritePosition(Ref.Record.Offset);
      writeRef(File, Ref.Record, Out);
      Out << " by " << UnitSetLabels[Ref.ChunkSetIndex] << '\n';
    }
    index::forEachAnnotation(
        Reader, File, std::nullopt,
        [&](const index::AnnotationRecord &Annotation, uint32_t ChunkSetIndex) {
          WritePosition(Annotation.Offset);
          Out << formatAnnotation(Annotation.Kind, Annotation.Payload);
          for (const index::AnnotationSymbol &Operand : Annotation.Symbols)
            writeSymbol(File, Operand.Symbol, Operand, Out << ' ');
          Out << " by " << UnitSetLabels[ChunkSetIndex] << '\n';
        });
    return Text;
  }

  /// Writes the symbol of \p Record, which is in \p File, with the position of
  /// its declaration if it is a local.
  void writeSymbol(FileIdx File, index::SymbolIdx Symbol, const auto &Record,
                   raw_ostream &Out) const {
    Out << SymbolLabels[std::to_underlying(Symbol)];
    if (!Record.LocalDeclFile)
      return;
    Out << '@';
    if (*Record.LocalDeclFile != File)
      Out << formatPath(*Record.LocalDeclFile) << ':';
    Out << Record.LocalDeclOffset;
  }

  /// Writes the symbol, roles and container of \p Record, which is in \p File.
  void writeRef(FileIdx File, const RefRecord &Record, raw_ostream &Out) const {
    writeSymbol(File, *Record.Symbol, Record, Out);
    Out << ' '
        << formatRolesAndExtent(Record.Roles, Record.BytesBefore,
                                Record.BytesAfter);
    if (Record.Container)
      Out << " in " << SymbolLabels[std::to_underlying(*Record.Container)];
  }

  const IndexSnapshot &Snapshot;
  const index::IndexReader &Reader;
  /// "name#id", indexed by SymbolIdx.
  std::vector<std::string> SymbolLabels;
  /// The hash of each unit's dump, indexed by UnitIdx.
  std::vector<uint64_t> UnitHashes;
};

} // namespace

llvm::Error dumpIndex(const IndexSnapshot &Snapshot, raw_ostream &Out) {
  if (llvm::Error Err = Snapshot.getReader().verifyAllPages())
    return Err;
  IndexDumper(Snapshot).dumpContents(Out);
  return Snapshot.getReader().checkIntegrity();
}

} // namespace xref::text
