//===- IndexDiff.cpp - Compare the symbols of two indexes -----------------===//
// Symbols are matched by id first. The remaining ones are matched by name,
// because an id changes with a function's parameter types, a static symbol's
// file and a macro's offset.

#include "viewer/analysis/IndexDiff.h"

#include "format/index/SymbolTable.h"
#include "format/index/TextBlocks.h"
#include "support/Parallel.h"
#include "viewer/analysis/Declarations.h"
#include "viewer/analysis/FileUsage.h"
#include "viewer/analysis/NormalizeSignature.h"
#include "viewer/analysis/Unused.h"
#include "viewer/query/DeclText.h"
#include "viewer/query/Symbols.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <algorithm>
#include <cassert>
#include <compare>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::analysis {

namespace role = format::role;
using format::SymbolKind;
using index::FileIdx;
using query::IndexSnapshot;
using query::Occurrence;

namespace {

/// Identifies a symbol across indexes.
struct SymbolIdentity {
  uint64_t Id;
  /// Distinguishes type variants; empty for other symbols.
  std::string_view OwningFilePath;

  auto operator<=>(const SymbolIdentity &) const = default;
};

/// A symbol of one of the two indexes.
struct DiffSymbol {
  /// The declaration that the symbol's users see.
  Occurrence Declaration;
  SymbolIdentity Identity;
  /// `xref unused` lists the symbol. It excludes many that have no reference.
  bool IsUnused = false;
  UsageFlags Flags = 0;
  /// The same symbol in the other index.
  const DiffSymbol *Counterpart = nullptr;

  // These are set only if the symbol may differ from its counterpart.
  SymbolKind Kind = SymbolKind::Unknown;
  std::string QualifiedName, Signature, NormalizedSignature;
};

bool hasLostLastReference(const DiffSymbol &OldSymbol,
                          const DiffSymbol &NewSymbol) {
  // An override is called through the method that it overrides.
  constexpr UsageFlags ReachableFlags =
      FileUsage::Referenced | FileUsage::Retained | FileUsage::Overriding;
  return (NewSymbol.IsUnused && !OldSymbol.IsUnused) ||
         ((OldSymbol.Flags & FileUsage::Referenced) &&
          !(NewSymbol.Flags & ReachableFlags));
}

/// Prefers a member's declaration in its class, or a prototype in a header, to
/// the definition, which lacks `virtual`, `static` and default arguments.
const Occurrence &
selectInterfaceDeclaration(const IndexSnapshot &Snapshot,
                           ArrayRef<Occurrence> Declarations) {
  const query::Symbol Target = Declarations.front().Target;
  if (Declarations.size() == 1 ||
      format::isType(query::getSymbolKind(Snapshot, Target)))
    return getPreferredDeclaration(Declarations);
  const std::optional<query::Symbol> Parent =
      query::getParentSymbol(Snapshot, Target);
  const bool IsMember =
      Parent && format::isRecord(query::getSymbolKind(Snapshot, *Parent));
  for (const Occurrence &Ref : Declarations)
    if ((Ref.Roles & role::Declaration) &&
        (IsMember || isHeaderPath(Snapshot.getReader().getPath(Ref.File))))
      return Ref;
  return getPreferredDeclaration(Declarations);
}

/// The comparable symbols of one index.
class DiffSide {
public:
  explicit DiffSide(const IndexSnapshot &Snapshot)
      : Snapshot(Snapshot), Reader(Snapshot.getReader()) {
    const std::vector<FileIdx> Files = getIndexedFiles(Snapshot);
    collectSymbols(Files);
    computeUsage(Files);
  }

  /// The symbols are sorted by identity.
  llvm::MutableArrayRef<DiffSymbol> getSymbols() { return Symbols; }

  StringRef getPath(const DiffSymbol &Entry) const {
    return Reader.getPath(Entry.Declaration.File);
  }

  /// If two declarations have equal keys, they have the same text.
  std::pair<uint64_t, uint32_t> getContentKey(const DiffSymbol &Entry) const {
    return {Reader.getFileRecord(Entry.Declaration.File).Hash,
            Entry.Declaration.Offset};
  }

  /// Sets the kind, name and signatures of the symbols that \p ShouldLoad
  /// accepts.
  void loadSignatures(llvm::function_ref<bool(const DiffSymbol &)> ShouldLoad) {
    llvm::MapVector<FileIdx, std::vector<DiffSymbol *>> SymbolsByFile;
    for (DiffSymbol &Entry : Symbols)
      if (ShouldLoad(Entry))
        SymbolsByFile[Entry.Declaration.File].push_back(&Entry);
    support::parallelFor(SymbolsByFile.size(), [&](size_t I) {
      const auto &[File, FileSymbols] = SymbolsByFile.begin()[I];
      loadFileSignatures(File, FileSymbols);
    });
  }

private:
  /// Collects the named, explicitly declared symbols other than namespaces.
  void collectSymbols(ArrayRef<FileIdx> Files) {
    std::vector<bool> IsComparable(Reader.getSymbolCount());
    index::forEachSymbolRecord(
        Reader, [&](index::SymbolIdx Idx, const index::SymbolRecord &Record) {
          IsComparable[std::to_underlying(Idx)] =
              !Record.Name.empty() && Record.Kind != SymbolKind::Namespace;
        });

    // A DiffSymbol is large, so sort these small entries instead.
    struct SortEntry {
      SymbolIdentity Identity;
      const Occurrence *Declaration;
    };
    std::vector<SortEntry> Entries;
    const query::Occurrences AllDeclarations =
        collectDeclarationsBySymbol(Snapshot, Files);
    for (const ArrayRef<Occurrence> Declarations :
         groupBySymbol(AllDeclarations)) {
      const Occurrence &Ref =
          selectInterfaceDeclaration(Snapshot, Declarations);
      const uint32_t Row = std::to_underlying(Ref.Target.Idx);
      if (Row < IsComparable.size() && IsComparable[Row] &&
          !(Ref.Roles & role::Implicit))
        Entries.push_back({getIdentity(Ref.Target), &Ref});
    }
    std::ranges::sort(Entries, {}, &SortEntry::Identity);
    Symbols.reserve(Entries.size());
    for (const SortEntry &Entry : Entries)
      Symbols.push_back({*Entry.Declaration, Entry.Identity});
  }

  SymbolIdentity getIdentity(const query::Symbol &Target) const {
    return {index::getSymbolId(Reader, Target.Idx),
            Target.OwningFile ? Reader.getPath(*Target.OwningFile) : ""};
  }

  void computeUsage(ArrayRef<FileIdx> Files) {
    const UnusedFinder Finder(Snapshot);
    std::vector<bool> IsUnused(Reader.getSymbolCount());
    for (const UnusedSymbol &Finding : Finder.findUnusedSymbols(Files))
      IsUnused[std::to_underlying(Finding.Declaration.Target.Idx)] =
          !Finding.IsWriteOnly;
    const std::vector<UsageFlags> FlagsBySymbol =
        Finder.computeSymbolUsageFlags();
    for (DiffSymbol &Entry : Symbols) {
      const uint32_t Row = std::to_underlying(Entry.Declaration.Target.Idx);
      Entry.IsUnused = IsUnused[Row];
      Entry.Flags = FlagsBySymbol[Row];
    }
  }

  void loadFileSignatures(FileIdx File,
                          ArrayRef<DiffSymbol *> FileSymbols) const {
    const std::string Text = index::readText(Reader, File);
    query::Occurrences LocalRefs = query::findFileRefs(Snapshot, File);
    llvm::erase_if(LocalRefs, [](const Occurrence &Ref) {
      return !isLocal(Ref.Target) || Ref.Target.OwningFile != Ref.File ||
             (Ref.Roles & (role::Implicit | role::Pasted));
    });
    for (DiffSymbol *Entry : FileSymbols) {
      const Occurrence &Ref = Entry->Declaration;
      Entry->Kind = query::getSymbolKind(Snapshot, Ref.Target);
      Entry->QualifiedName = query::getQualifiedName(Snapshot, Ref.Target);
      Entry->Signature = query::extractSignature(Text, Ref, Entry->Kind);
      Entry->NormalizedSignature =
          normalizeSignature(Text, Ref, Entry->Kind, LocalRefs);
    }
  }

  const IndexSnapshot &Snapshot;
  const index::IndexReader &Reader;
  std::vector<DiffSymbol> Symbols;
};

void linkCounterparts(DiffSymbol &OldSymbol, DiffSymbol &NewSymbol) {
  assert(!OldSymbol.Counterpart && !NewSymbol.Counterpart &&
         "a symbol is matched at most once");
  OldSymbol.Counterpart = &NewSymbol;
  NewSymbol.Counterpart = &OldSymbol;
}

void matchById(DiffSide &OldSide, DiffSide &NewSide) {
  const llvm::MutableArrayRef<DiffSymbol> NewSymbols = NewSide.getSymbols();
  DiffSymbol *It = NewSymbols.begin();
  for (DiffSymbol &OldSymbol : OldSide.getSymbols()) {
    while (It != NewSymbols.end() && It->Identity < OldSymbol.Identity)
      ++It;
    if (It != NewSymbols.end() && It->Identity == OldSymbol.Identity)
      linkCounterparts(OldSymbol, *It++);
  }
}

/// Returns the unmatched symbols of \p Side that have the name of an unmatched
/// symbol of \p OtherSide.
std::vector<DiffSymbol *> findNameMatchCandidates(DiffSide &Side,
                                                  DiffSide &OtherSide) {
  llvm::DenseSet<StringRef> OtherNames;
  for (const DiffSymbol &Entry : OtherSide.getSymbols())
    if (!Entry.Counterpart)
      OtherNames.insert(Entry.QualifiedName);
  std::vector<DiffSymbol *> Candidates;
  for (DiffSymbol &Entry : Side.getSymbols())
    if (!Entry.Counterpart && OtherNames.contains(Entry.QualifiedName))
      Candidates.push_back(&Entry);
  llvm::sort(Candidates, [](const DiffSymbol *Left, const DiffSymbol *Right) {
    return Left->Declaration < Right->Declaration;
  });
  return Candidates;
}

struct NameMatchOptions {
  bool RequiresSamePath, RequiresSameSignature;
};

/// Matches, in source order, the unmatched symbols that have the same qualified
/// name and kind and satisfy \p Options. All kinds of type count as one.
void matchByName(DiffSide &OldSide, DiffSide &NewSide,
                 NameMatchOptions Options) {
  // The qualified name, the kind, the path and the normalized signature.
  using GroupKey = std::tuple<std::string_view, SymbolKind, std::string_view,
                              std::string_view>;
  struct SymbolGroup {
    std::vector<DiffSymbol *> OldSymbols, NewSymbols;
  };
  const auto MakeKey = [&](const DiffSide &Side, const DiffSymbol &Entry) {
    std::string_view Path, Signature;
    if (Options.RequiresSamePath)
      Path = Side.getPath(Entry);
    if (Options.RequiresSameSignature)
      Signature = Entry.NormalizedSignature;
    return GroupKey(Entry.QualifiedName,
                    format::isType(Entry.Kind) ? SymbolKind::Class : Entry.Kind,
                    Path, Signature);
  };

  std::map<GroupKey, SymbolGroup> Groups;
  for (DiffSymbol *Entry : findNameMatchCandidates(OldSide, NewSide))
    Groups[MakeKey(OldSide, *Entry)].OldSymbols.push_back(Entry);
  for (DiffSymbol *Entry : findNameMatchCandidates(NewSide, OldSide))
    Groups[MakeKey(NewSide, *Entry)].NewSymbols.push_back(Entry);
  for (const SymbolGroup &Group : llvm::make_second_range(Groups))
    for (const auto &[OldSymbol, NewSymbol] :
         llvm::zip(Group.OldSymbols, Group.NewSymbols))
      linkCounterparts(*OldSymbol, *NewSymbol);
}

std::vector<SymbolDiff> collectDifferences(ArrayRef<DiffSymbol> OldSymbols,
                                           ArrayRef<DiffSymbol> NewSymbols) {
  std::vector<SymbolDiff> Differences;
  for (const DiffSymbol &OldSymbol : OldSymbols)
    if (!OldSymbol.Counterpart)
      Differences.push_back({SymbolDiff::Removed, OldSymbol.Declaration,
                             OldSymbol.Signature, ""});
  for (const DiffSymbol &NewSymbol : NewSymbols) {
    const DiffSymbol *OldSymbol = NewSymbol.Counterpart;
    const auto AddDifference = [&](SymbolDiff::DiffKind Kind) {
      Differences.push_back({Kind, NewSymbol.Declaration,
                             OldSymbol ? OldSymbol->Signature : "",
                             NewSymbol.Signature});
    };
    if (!OldSymbol) {
      AddDifference(SymbolDiff::Added);
      continue;
    }
    if (OldSymbol->NormalizedSignature != NewSymbol.NormalizedSignature)
      AddDifference(SymbolDiff::Changed);
    if (hasLostLastReference(*OldSymbol, NewSymbol))
      AddDifference(SymbolDiff::LostLastReference);
  }
  std::ranges::sort(Differences, {}, [](const SymbolDiff &Difference) {
    return std::tie(Difference.Kind, Difference.Declaration);
  });
  return Differences;
}

} // namespace

std::vector<SymbolDiff> diffSymbols(const IndexSnapshot &OldSnapshot,
                                    const IndexSnapshot &NewSnapshot) {
  DiffSide OldSide(OldSnapshot), NewSide(NewSnapshot);
  matchById(OldSide, NewSide);

  // Most symbols are in unchanged files, whose text need not be decompressed.
  const auto MayDiffer = [&](const DiffSymbol *OldSymbol,
                             const DiffSymbol *NewSymbol) {
    return !OldSymbol || !NewSymbol ||
           OldSide.getContentKey(*OldSymbol) !=
               NewSide.getContentKey(*NewSymbol) ||
           hasLostLastReference(*OldSymbol, *NewSymbol);
  };
  OldSide.loadSignatures([&](const DiffSymbol &OldSymbol) {
    return MayDiffer(&OldSymbol, OldSymbol.Counterpart);
  });
  NewSide.loadSignatures([&](const DiffSymbol &NewSymbol) {
    return MayDiffer(NewSymbol.Counterpart, &NewSymbol);
  });

  // Match symbols that moved within a file, then those that moved to another
  // file, then those whose signature changed.
  matchByName(OldSide, NewSide,
              {.RequiresSamePath = true, .RequiresSameSignature = true});
  matchByName(OldSide, NewSide,
              {.RequiresSamePath = false, .RequiresSameSignature = true});
  matchByName(OldSide, NewSide,
              {.RequiresSamePath = true, .RequiresSameSignature = false});
  return collectDifferences(OldSide.getSymbols(), NewSide.getSymbols());
}

} // namespace xref::analysis
