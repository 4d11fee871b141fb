//===- HeaderCache.cpp - Reuse a C header's chunk without an AST walk -----===//

#include "plugin/header_cache/HeaderCache.h"

#include "plugin/adt/Prefetch.h"

#include "llvm/Support/TimeProfiler.h"

#include <cassert>

using namespace clang;

namespace xref::plugin::header_cache {

using format::SymbolKind;
using model::FileIdx;
using model::hashCombine;
using model::Symbol;
using model::SymbolIdx;
using model::toUnderlying;

namespace {

/// Avoids the empty and tombstone keys of DenseMap.
constexpr uint64_t toMapKey(uint64_t Hash) { return Hash >> 1; }

/// Searches the text, because not every Clang has a callback for #embed.
bool mayContainEmbedDirective(StringRef Text) {
  for (size_t Offset = Text.find("embed"); Offset != StringRef::npos;
       Offset = Text.find("embed", Offset + 1))
    if (Text.take_front(Offset).rtrim().take_back() == "#")
      return true;
  return false;
}

} // namespace

HeaderCache::HeaderCache(UnitFingerprints &Fingerprints,
                         const RecorderComponents &Components)
    : Fingerprints(Fingerprints), Components(Components),
      CacheFile(Components.Store.getDirectoryFD()),
      FilesByIdentity(Components.Files.size()),
      IsHeaderSkipped(Components.Files.size()) {
  assert(Components.Store.isOpen() && "the cache file is in the store");
  for (uint32_t I = 0; I < Components.Files.size(); ++I) {
    const FileIdx File{I};
    FilesByIdentity[toMapKey(Fingerprints.PPFingerprints[File].IdentityHash)] =
        File;
  }
}

void HeaderCache::recordHeader(FileIdx Header, FileIndexer IndexFile) {
  if (Fingerprints.PPFingerprints[Header].IsSelfContained &&
      !Fingerprints.PPFingerprints.isUncacheable()) {
    const uint64_t Key = computeCacheKey(Header);
    std::optional<CacheEntry> Entry;
    const bool IsHit = CacheFile.find(Key, [&](StringRef Bytes) {
      Entry = decodeCacheEntry(Bytes);
      return Entry && isEntryValid(Header, *Entry);
    });
    if (!IsHit)
      return indexAndCacheHeader(Header, Key, IndexFile);
    if (Components.Store.contains(Entry->ChunkHash))
      return reuseCachedChunk(Header, *Entry);
  }
  // The header is not cacheable, or its entry is valid but its chunk is
  // missing.
  IndexFile(Header);
  Components.Builder.buildChunk(Header, Components.Log, Components.Annotations);
}

//===--- Keys and validation ----------------------------------------------===//

/// Hashes the position of each macro use in \p Header and its definition.
uint64_t HeaderCache::hashMacroUses(FileIdx Header) {
  uint64_t Hash = 0;
  for (const auto &Event : Components.Macros.getMacroEvents(Header)) {
    if (Event.isDefinition())
      continue;
    // The preceding uses determine the position of a use within an expansion.
    const uint64_t Offset =
        Event.Loc.isFileID() ? Components.Locations.getFileLoc(Event.Loc).Offset
                             : 0;
    const uint64_t MacroHash =
        Fingerprints.PPFingerprints.getMacroRefHash(Event.MacroRefIndex);
    Hash = hashCombineFast(Hash, MacroHash + (Offset << 32));
  }
  return Hash;
}

/// Hashes everything that determines the tokens of \p Header.
uint64_t HeaderCache::computeCacheKey(FileIdx Header) {
  const PreprocessorFingerprints::FileFingerprint &Fingerprint =
      Fingerprints.PPFingerprints[Header];
  uint64_t Key = hashCombine(Fingerprints.ConfigHash, Fingerprint.IdentityHash);
  Key = hashCombine(Key, Fingerprint.ContextHash +
                             Components.Files[Header].LexCount);
  Key = hashCombine(Key, hashMacroUses(Header));
  for (const SourceRange Range : Components.Macros.getSkippedRanges(Header))
    for (const SourceLocation Loc : {Range.getBegin(), Range.getEnd()})
      Key = hashCombine(Key, Components.Locations.getFileLoc(Loc).Offset);
  for (const auto &Include : Components.Macros.getIncludes(Header)) {
    const FileIdx File =
        Components.Files.getOrAddFile(Include.Entry, Include.SpelledPath);
    Key = hashCombine(Key, Fingerprints.PPFingerprints.hashPosition({File}));
  }
  return Key;
}

/// Returns a hash that identifies the symbol in every unit.
uint64_t HeaderCache::hashSymbolIdentity(SymbolIdx Index) {
  const Symbol &Sym = Components.Symbols[Index];
  return toMapKey(Sym.Key +
                  Fingerprints.PPFingerprints.hashPosition({Sym.OwningFile}));
}

/// Hashes the fingerprints that the dependencies of \p Entry have in this unit.
/// Returns nullopt if one of them has none.
std::optional<uint64_t>
HeaderCache::computeDependencyHash(FileIdx Header, const CacheEntry &Entry) {
  const auto &TokenRanges = Fingerprints.PPFingerprints[Header].TokenRanges;
  uint64_t Hash = 0;
  for (size_t I = 0; I < Entry.DependencyKeys.size(); ++I) {
    const uint32_t UseOffset = Entry.DependencyOffsets[I];
    uint32_t TokenIndex = 0;
    if (UseOffset != HeaderDependencies::DeclaredInHeaderOffset) {
      const auto *NextRange =
          llvm::partition_point(TokenRanges, [&](const auto &Range) {
            return Range.Offset <= UseOffset;
          });
      if (NextRange == TokenRanges.begin())
        return std::nullopt;
      TokenIndex = NextRange[-1].BeginTokenIndex;
    }
    const std::optional<uint64_t> Fingerprint =
        Fingerprints.Decls.getFingerprintAt(Entry.DependencyKeys[I],
                                            TokenIndex);
    if (!Fingerprint)
      return std::nullopt;
    Hash = hashCombineFast(Hash, *Fingerprint);
  }
  return Hash;
}

bool HeaderCache::isEntryValid(FileIdx Header, const CacheEntry &Entry) {
  const auto IsFileInUnit = [&](uint64_t IdentityHash) {
    return FilesByIdentity.count(toMapKey(IdentityHash));
  };
  return Entry.DeclaredSymbolHashes.size() ==
             Fingerprints.Decls.getFileDecls(Header).size() &&
         llvm::all_of(Entry.FileIdentityHashes, IsFileInUnit) &&
         computeDependencyHash(Header, Entry) == Entry.DependencyHash;
}

//===--- Cache hits -------------------------------------------------------===//

void HeaderCache::reuseCachedChunk(FileIdx Header, const CacheEntry &Entry) {
  const llvm::TimeTraceScope TraceScope("xref skip",
                                        Components.Files[Header].Path);
  proto::Unit &Unit = Components.OutputUnit.Unit;
  Unit.add_chunk_hashes(Entry.ChunkHash);
  Unit.add_chunk_file_counts(Entry.FileIdentityHashes.size());
  for (const uint64_t IdentityHash : Entry.FileIdentityHashes)
    Unit.add_chunk_files(toUnderlying(FilesByIdentity[toMapKey(IdentityHash)]));
  Components.OutputUnit.addChunk({});
  ReusedEntries.push_back(Entry);
  IsHeaderSkipped[toUnderlying(Header)] = true;
  markUsedDecls(Header, Entry);
}

/// Makes the RefCollector::markUsed() calls that a walk of \p Header would.
/// They determine the Retained occurrences in the main file's chunk.
void HeaderCache::markUsedDecls(FileIdx Header, const CacheEntry &Entry) {
  constexpr size_t PrefetchDistance = 16;
  const auto Decls = Fingerprints.Decls.getFileDecls(Header);
  ArrayRef<uint32_t> InitIndexes = Entry.PositionalInitIndexes;
  for (size_t I = 0; I < Decls.size(); ++I) {
    const NamedDecl *D = Decls[I];
    adt::prefetchAddress(
        Decls[std::min(I + PrefetchDistance, Decls.size() - 1)]);
    if (!InitIndexes.empty() && InitIndexes.front() == I) {
      // Only a walk finds the initialized fields. Discard its records.
      InitIndexes = InitIndexes.drop_front();
      Components.ASTWalker.walkDecl(D);
      Components.Log.clear();
      Components.Annotations.clear();
      Components.Collector.finishFile({});
    } else if (D->isThisDeclarationReferenced()) {
      Components.Collector.markUsed(D);
      SkippedUsedDecls.push_back({D, Entry.DeclaredSymbolHashes[I]});
    }
  }
}

//===--- Cache misses -----------------------------------------------------===//

llvm::SetVector<uint64_t> HeaderCache::collectReferencedSymbols() {
  llvm::SetVector<uint64_t> SymbolHashes;
  for (const model::Occurrence &Ref : Components.Log) {
    const SymbolKind Kind = Components.Symbols[Ref.Symbol].Kind;
    if ((Ref.Roles & format::role::Reference) && !format::isLocal(Kind) &&
        Kind != SymbolKind::Macro)
      SymbolHashes.insert(hashSymbolIdentity(Ref.Symbol));
  }
  return SymbolHashes;
}

/// Returns whether no declaration inside the header's functions needs the main
/// file's chunk to define its symbol or to mark it as Retained. A cache hit
/// does not reproduce those effects.
bool HeaderCache::hasNoEscapingDecls(
    const HeaderDependencies &Dependencies,
    const llvm::SetVector<uint64_t> &ReferencedSymbols) {
  return llvm::all_of(Dependencies.LocalDecls, [&](const NamedDecl *D) {
    if (isa<ParmVarDecl>(D))
      return true;
    const SymbolIdx Index = Components.SymbolIds.getSymbolIndex(D);
    const Symbol &Sym = Components.Symbols[Index];
    if (Index == SymbolIdx::None || format::isLocal(Sym.Kind))
      return true;
    return Sym.IsDefinedInUnit &&
           (!D->isThisDeclarationReferenced() ||
            ReferencedSymbols.count(hashSymbolIdentity(Index)));
  });
}

void HeaderCache::indexAndCacheHeader(FileIdx Header, uint64_t Key,
                                      FileIndexer IndexFile) {
  HeaderDependencies Dependencies(
      Header, Components.SymbolIds.getASTContext().getSourceManager(),
      Components.Locations, Fingerprints.PPFingerprints[Header]);
  Components.SymbolIds.DependencyObserver = &Dependencies;
  IndexFile(Header);
  Components.SymbolIds.DependencyObserver = nullptr;

  // These read the log, which buildChunk() clears.
  model::OccurrenceLog &Log = Components.Log;
  const llvm::SetVector<uint64_t> ReferencedSymbols =
      collectReferencedSymbols();
  const bool IsReproducible =
      Dependencies.IsComplete &&
      !Dependencies.dependsOnCounter({Log.data(), Log.size()},
                                     Components.Symbols) &&
      !mayContainEmbedDirective(Components.Files.getText(Header));

  const bool IsInStore =
      Components.Builder.buildChunk(Header, Log, Components.Annotations);
  if (IsInStore && IsReproducible &&
      hasNoEscapingDecls(Dependencies, ReferencedSymbols))
    addEntry(Header, Key, Dependencies, ReferencedSymbols.getArrayRef());
}

/// Caches the unit's last chunk as that of \p Header.
void HeaderCache::addEntry(FileIdx Header, uint64_t Key,
                           const HeaderDependencies &Dependencies,
                           ArrayRef<uint64_t> ReferencedSymbols) {
  const proto::Unit &Unit = Components.OutputUnit.Unit;
  const size_t FirstFileIndex =
      Unit.chunk_files_size() - *Unit.chunk_file_counts().rbegin();
  std::vector<uint64_t> FileHashes;
  for (const uint32_t File :
       llvm::drop_begin(Unit.chunk_files(), FirstFileIndex))
    FileHashes.push_back(
        Fingerprints.PPFingerprints[FileIdx{File}].IdentityHash);

  std::vector<uint64_t> DeclaredSymbols;
  std::vector<uint32_t> InitIndexes;
  for (const NamedDecl *D : Fingerprints.Decls.getFileDecls(Header)) {
    if (Dependencies.PositionalInitDecls.count(D))
      InitIndexes.push_back(DeclaredSymbols.size());
    DeclaredSymbols.push_back(
        hashSymbolIdentity(Components.SymbolIds.getSymbolIndex(D)));
  }
  // An entry cannot refer to an unnamed declaration.
  if (InitIndexes.size() != Dependencies.PositionalInitDecls.size())
    return;

  CacheEntry Entry{.ChunkHash = *Unit.chunk_hashes().rbegin(),
                   .FileIdentityHashes = FileHashes,
                   .DependencyKeys = Dependencies.NameKeys,
                   .DeclaredSymbolHashes = DeclaredSymbols,
                   .ReferencedSymbolHashes = ReferencedSymbols,
                   .DependencyOffsets = Dependencies.FirstUseOffsets,
                   .PositionalInitIndexes = InitIndexes};
  const std::optional<uint64_t> DependencyHash =
      computeDependencyHash(Header, Entry);
  if (!DependencyHash)
    return;
  Entry.DependencyHash = *DependencyHash;

  // A header that differs in every unit must not fill the cache. Its first
  // variant is cached immediately, and any other when it occurs a second time.
  const bool IsFirstVariant = !CacheFile.testAndSetKey(
      hashCombine(Fingerprints.ConfigHash,
                  Fingerprints.PPFingerprints[Header].IdentityHash));
  if (IsFirstVariant ||
      CacheFile.testAndSetKey(hashCombine(Key, Entry.DependencyHash)))
    CacheFile.insert(Key, encodeCacheEntry(Entry));
}

//===--- Side effects of skipped headers ----------------------------------===//

/// Returns the symbol hash of each element of the collector's UsedDecls.
std::vector<uint64_t> HeaderCache::hashUsedDecls() {
  // SkippedUsedDecls is a subsequence of that list. Its hashes come from the
  // cache, which avoids creating the symbols.
  ArrayRef<UsedDecl> CachedDecls = SkippedUsedDecls;
  std::vector<uint64_t> Hashes;
  Hashes.reserve(Components.Collector.UsedDecls.size());
  for (const NamedDecl *D : Components.Collector.UsedDecls) {
    if (!CachedDecls.empty() && CachedDecls.front().D == D) {
      Hashes.push_back(CachedDecls.front().SymbolHash);
      CachedDecls = CachedDecls.drop_front();
    } else {
      Hashes.push_back(
          hashSymbolIdentity(Components.SymbolIds.getSymbolIndex(D)));
    }
  }
  assert(CachedDecls.empty() && "the collector keeps the order of markUsed()");
  return Hashes;
}

void HeaderCache::finalizeSkippedHeaders() {
  CacheFile.flushPendingEntries();
  if (ReusedEntries.empty())
    return;

  // The map holds only the symbols that are looked up below, which are
  // far fewer than the symbols of the reused chunks.
  struct SymbolUsage {
    bool IsDeclared = false, IsReferenced = false;
  };
  const std::vector<uint64_t> UsedDeclHashes = hashUsedDecls();
  llvm::DenseMap<uint64_t, SymbolUsage> UsageBySymbol(UsedDeclHashes.size());
  for (const uint64_t Hash : UsedDeclHashes)
    UsageBySymbol.try_emplace(Hash);
  std::vector<SymbolIdx> DeclSymbols;
  for (uint32_t I = 1; I < Components.Symbols.size(); ++I) {
    Symbol &Sym = Components.Symbols[SymbolIdx{I}];
    if (Sym.Kind == SymbolKind::Macro) {
      // A header's chunk defines all of its macros.
      const uint32_t FileIndex = toUnderlying(Sym.OwningFile);
      Sym.IsDefinedInUnit |=
          FileIndex < IsHeaderSkipped.size() && IsHeaderSkipped[FileIndex];
    } else if (!format::isLocal(Sym.Kind) && Sym.Kind != SymbolKind::File) {
      DeclSymbols.push_back(SymbolIdx{I});
      UsageBySymbol.try_emplace(hashSymbolIdentity(SymbolIdx{I}));
    }
  }

  const auto SetFlag = [&](ArrayRef<uint64_t> Hashes, bool SymbolUsage::*Flag) {
    for (const uint64_t Hash : Hashes)
      if (const auto It = UsageBySymbol.find(Hash); It != UsageBySymbol.end())
        It->second.*Flag = true;
  };
  for (const CacheEntry &Entry : ReusedEntries) {
    SetFlag(Entry.DeclaredSymbolHashes, &SymbolUsage::IsDeclared);
    SetFlag(Entry.ReferencedSymbolHashes, &SymbolUsage::IsReferenced);
  }

  for (const SymbolIdx Index : DeclSymbols)
    Components.Symbols[Index].IsDefinedInUnit |=
        UsageBySymbol[hashSymbolIdentity(Index)].IsDeclared;
  // A declaration that a reused chunk refers to needs no Retained occurrence.
  size_t DeclIndex = 0;
  llvm::erase_if(Components.Collector.UsedDecls, [&](const NamedDecl *) {
    return UsageBySymbol[UsedDeclHashes[DeclIndex++]].IsReferenced;
  });
}

} // namespace xref::plugin::header_cache
