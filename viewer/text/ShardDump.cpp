//===- ShardDump.cpp - Print the unit record and chunks of a shard --------===//

#include "viewer/text/Dump.h"

#include "support/encoding/Terminal.h"
#include "viewer/text/DumpFormat.h"

#include <cassert>

using llvm::ArrayRef;
using llvm::raw_ostream;

namespace xref::text {

using encoding::escapeUnprintable;
using shard::Chunk;
using shard::Shard;

namespace {

/// Returns "name$index".
std::string formatSymbolLabel(const Chunk &Contents, uint32_t SymbolIndex) {
  assert(SymbolIndex < Contents.Symbols.size() &&
         "decodeChunk checks symbol indexes");
  return escapeUnprintable(Contents.Symbols[SymbolIndex].Name) + "$" +
         std::to_string(SymbolIndex);
}

/// \p Paths is the chunk's file list, already escaped.
void dumpChunk(const Chunk &Contents, ArrayRef<std::string> Paths,
               raw_ostream &Out) {
  // Index 0 stands for no symbol.
  for (uint32_t I = 1; I < Contents.Symbols.size(); ++I) {
    const Chunk::Symbol &Sym = Contents.Symbols[I];
    Out << "  symbol " << formatSymbolLabel(Contents, I) << ' '
        << format::getKindName(Sym.Kind);
    if (format::isLocal(Sym.Kind))
      Out << " @" << Sym.LocalDeclOffset;
    else
      Out << " #" << formatHash(Sym.Key);
    if (Sym.OwningFile)
      Out << " of " << Paths[*Sym.OwningFile];
    if (Sym.Parent)
      Out << " in " << formatSymbolLabel(Contents, Sym.Parent);
    Out << '\n';
  }
  for (const Chunk::Occurrence &Ref : Contents.Occurrences) {
    Out << "  " << Paths[Ref.File] << '@' << Ref.Offset << ' ';
    if (Ref.Symbol)
      Out << formatSymbolLabel(Contents, Ref.Symbol) << ' ';
    Out << formatRolesAndExtent(Ref.Roles, Ref.BytesBefore, Ref.BytesAfter);
    if (Ref.Container)
      Out << " in " << formatSymbolLabel(Contents, Ref.Container);
    Out << '\n';
  }
  for (const Chunk::Annotation &Annotation : Contents.Annotations) {
    Out << "  " << Paths[Annotation.File] << '@' << Annotation.Offset << ' '
        << formatAnnotation(Annotation.Kind, Annotation.Payload);
    for (const uint32_t SymbolIndex : Annotation.Symbols)
      Out << ' ' << formatSymbolLabel(Contents, SymbolIndex);
    Out << '\n';
  }
}

void dumpUnitRecord(const Shard &Unit, raw_ostream &Out) {
  assert(!Unit.Files.empty() && "a decoded shard has a main file");
  Out << escapeUnprintable("unit " + Unit.Files.front().Path + " " +
                           Unit.Language + " " + Unit.Target + " " +
                           Unit.Compiler)
      << '\n';
  if (!Unit.Output.empty())
    Out << "  output " << escapeUnprintable(Unit.Output) << '\n';
  if (!Unit.Store.empty())
    Out << "  store " << escapeUnprintable(Unit.Store) << '\n';
  for (const Shard::File &InputFile : Unit.Files)
    Out << "  read " << escapeUnprintable(InputFile.Path) << ' '
        << formatHash(InputFile.Hash) << '\n';
}

} // namespace

llvm::Error dumpShard(const Shard &Unit, raw_ostream &Out) {
  dumpUnitRecord(Unit, Out);
  for (const Shard::ChunkRef &Ref : Unit.Chunks) {
    std::vector<std::string> Paths;
    Paths.reserve(Ref.Files.size());
    for (const uint32_t FileIndex : Ref.Files)
      Paths.push_back(escapeUnprintable(Unit.Files[FileIndex].Path));
    const bool IsInStore = Ref.Frame.empty();
    Out << "chunk " << Paths.front() << ' ' << formatHash(Ref.Hash)
        << (IsInStore ? " in the store\n" : "\n");
    if (IsInStore)
      continue;
    llvm::Expected<Chunk> Contents =
        shard::decodeChunk(Ref.Frame, Ref.Hash, Paths.size());
    if (!Contents)
      return Contents.takeError();
    dumpChunk(*Contents, Paths, Out);
  }
  return llvm::Error::success();
}

} // namespace xref::text
