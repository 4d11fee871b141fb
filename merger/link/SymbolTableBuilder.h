//===- SymbolTableBuilder.h - Encode the live symbols and their postings --===//

#ifndef XREF_MERGER_LINK_SYMBOLTABLEBUILDER_H
#define XREF_MERGER_LINK_SYMBOLTABLEBUILDER_H

#include "merger/link/RefBlockLinker.h"

namespace xref::merger::link {

struct SymbolUsage {
  /// These extend LocalIdMap::SymbolFlag.
  enum : uint8_t {
    /// A reference block names the symbol.
    IsReferenced = 0x40,
    /// It is referenced, or is an ancestor of a symbol that is.
    IsLive = 0x80,
  };

  /// The union of the symbol's flags in every block.
  MergedSymbolTable<uint8_t> Flags;
  /// The hash of the path of each file that an #include names.
  std::vector<uint64_t> IncludedPathHashes;
};

SymbolUsage markLiveSymbols(const MergedSymbols &Symbols,
                            const FileTable<LinkedRefBlock> &Blocks);

/// Sets the Symbols, SymbolIds and MultiplyDefinedTypes of \p Contents, and the
/// IdMap of each of \p Files, whose primary versions must be marked.
/// Renumbers the symbols of \p Blocks to the rows of that table.
void buildSymbolTable(const MergedSymbols &Symbols, const SymbolUsage &Usage,
                      FileTable<LinkedRefBlock> &Blocks, OutputFiles &Files,
                      index::writer::IndexContents &Contents);

} // namespace xref::merger::link

#endif
