//===- Unused.cpp - Find unreferenced and write-only symbols --------------===//
// A symbol is reported if its own file does not use it (FileUsage), no other
// file or exclusion rule requires it (DeclClassifier), and its name does not
// occur in code that was not compiled (UnresolvedNames).

#include "viewer/analysis/Unused.h"

#include "format/index/SymbolTable.h"
#include "format/index/TextBlocks.h"
#include "support/ConcurrentCache.h"
#include "support/Parallel.h"
#include "viewer/analysis/Declarations.h"
#include "viewer/analysis/FileUsage.h"
#include "viewer/analysis/UnresolvedNames.h"
#include "viewer/source/Lexer.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::analysis {

using format::SymbolKind;
using index::FileIdx;
using index::Posting;
using index::SymbolIdx;
using index::SymbolRecord;
using query::IndexSnapshot;
using query::Occurrence;
using query::Symbol;

namespace {

enum class FindingKinds { Unreferenced, UnreferencedAndWriteOnly };

/// A finding that is reported unless Name is an unresolved name.
struct Candidate {
  UnusedSymbol Finding;
  std::string Name;
};

bool isReportableKind(SymbolKind Kind) {
  return format::isType(Kind) ||
         llvm::is_contained({SymbolKind::Enumerator, SymbolKind::Concept,
                             SymbolKind::Function, SymbolKind::Method,
                             SymbolKind::Field, SymbolKind::Variable,
                             SymbolKind::Macro},
                            Kind);
}

/// Returns whether a loader, a runtime library or compiler-generated code calls
/// the symbol by name.
bool isEntryPoint(const SymbolRecord &Record) {
  static constexpr llvm::StringLiteral Names[] = {
      "main",    "wmain",  "WinMain", "wWinMain",
      "DllMain", "_start", "memcpy",  "memmove",
      "memset",  "memcmp", "bcmp",    "__stack_chk_fail"};
  static constexpr llvm::StringLiteral Prefixes[] = {
      "LLVMFuzzer", "__cxa_",  "__cyg_profile_", "__wrap_", "__asan_",
      "__lsan_",    "__tsan_", "__msan_",        "__ubsan_"};
  if (Record.Kind != SymbolKind::Function || Record.Parent)
    return false;
  const StringRef Name = Record.Name;
  return llvm::is_contained(Names, Name) ||
         llvm::any_of(Prefixes, [&](StringRef Prefix) {
           return Name.starts_with(Prefix);
         });
}

/// Returns whether uncompiled code can use the symbol although its name occurs
/// nowhere in the project: it is an operator, or a macro that another
/// platform's system headers may test.
bool mayBeUsedWithoutName(const SymbolRecord &Record) {
  const StringRef Name = Record.Name;
  if (Record.Kind == SymbolKind::Macro)
    return Name == "NDEBUG" ||
           (Name.size() > 1 && Name[0] == '_' && llvm::isUpper(Name[1]));
  return source::isOperatorName(Name);
}

/// `typedef union {...} Name` is a single symbol of kind Typedef, so only the
/// text shows that it is a union.
bool isUnion(const IndexSnapshot &Snapshot, Symbol Type, SymbolKind Kind) {
  if (Kind != SymbolKind::Typedef)
    return Kind == SymbolKind::Union;
  for (const Occurrence &Ref : query::findSymbolDefinitions(Snapshot, Type)) {
    const std::string FileText =
        index::readText(Snapshot.getReader(), Ref.File);
    const StringRef Definition =
        StringRef(FileText).substr(Ref.FirstTokenOffset);
    if (Definition.split('{').first.contains("union"))
      return true;
  }
  return false;
}

std::vector<UnusedSymbol>
excludeUnresolvedNames(ArrayRef<Candidate> Candidates,
                       const UnresolvedNames &NameChecker) {
  std::vector<StringRef> Names;
  Names.reserve(Candidates.size());
  for (const Candidate &Entry : Candidates)
    Names.push_back(Entry.Name);
  const llvm::BitVector IsUnresolved = NameChecker.checkNames(Names);
  std::vector<UnusedSymbol> Findings;
  for (size_t I = 0; I < Candidates.size(); ++I)
    if (!IsUnresolved[I])
      Findings.push_back(Candidates[I].Finding);
  return Findings;
}

} // namespace

/// The caches need no capacity, as their keys are files and methods.
struct UnusedFinder::SharedState {
  explicit SharedState(const IndexSnapshot &Snapshot)
      : Snapshot(Snapshot), NameChecker(Snapshot) {}

  std::shared_ptr<const FileUsage> getFileUsage(FileIdx File) const {
    return UsageByFile.getOrCompute(
        File, [&] { return computeFileUsage(Snapshot, File); });
  }

  const IndexSnapshot &Snapshot;
  UnresolvedNames NameChecker;
  support::ConcurrentCache<FileIdx, FileUsage> UsageByFile;
  support::ConcurrentCache<SymbolIdx, bool> IsOverrideSetUsedByMethod;
};

/// Decides which declarations are unused. Each task has its own classifier.
class UnusedFinder::DeclClassifier {
public:
  DeclClassifier(const SharedState &State, FindingKinds Kinds)
      : State(State), Reader(State.Snapshot.getReader()), Kinds(Kinds) {}

  /// Returns the candidates that are declared in \p File, sorted by offset.
  std::vector<Candidate> classifyFile(FileIdx File) {
    if (!Reader.isIndexed(File))
      return {};
    std::vector<Candidate> Candidates;
    for (const Occurrence &Ref : getUsage(File).UnusedDeclarations)
      if (std::optional<Candidate> Entry = classifyDeclaration(Ref))
        Candidates.push_back(std::move(*Entry));
    std::ranges::sort(Candidates, {}, [](const Candidate &Entry) {
      return Entry.Finding.Declaration;
    });
    return Candidates;
  }

  std::optional<Candidate> classifySymbol(SymbolIdx Idx) {
    const std::optional<FileIdx> File =
        findReportingFile(Idx, readPostings(Idx));
    if (!File || !Reader.isIndexed(*File))
      return std::nullopt;
    const query::Occurrences &Declarations = getUsage(*File).UnusedDeclarations;
    const auto It = std::ranges::lower_bound(
        Declarations, Idx, {},
        [](const Occurrence &Ref) { return Ref.Target.Idx; });
    if (It == Declarations.end() || It->Target.Idx != Idx)
      return std::nullopt;
    return classifyDeclaration(*It);
  }

private:
  /// The result is valid for the classifier's lifetime. Holding the handles
  /// also avoids locking the shared cache for every declaration.
  const FileUsage &getUsage(FileIdx File) {
    std::shared_ptr<const FileUsage> &Handle =
        UsageHandles[std::to_underlying(File)];
    if (!Handle)
      Handle = State.getFileUsage(File);
    return *Handle;
  }

  std::vector<Posting> readPostings(SymbolIdx Idx) const {
    return index::readPostings(Reader, index::readSymbolRecord(Reader, Idx));
  }

  /// Returns the first file that defines \p Idx, or else the first that
  /// declares it.
  std::optional<FileIdx> findReportingFile(SymbolIdx Idx,
                                           ArrayRef<Posting> Postings) {
    for (const UsageFlags Flag : {FileUsage::Defined, FileUsage::Declared})
      for (const Posting &Entry : Postings)
        if (Entry.DeclaresOrContains &&
            (getUsage(Entry.File).getFlags(Idx) & Flag))
          return Entry.File;
    return std::nullopt;
  }

  /// Returns the union of the flags of \p Idx in the files of \p Postings. It
  /// stops reading files once the union has one of \p StopFlags.
  UsageFlags collectFlags(SymbolIdx Idx, ArrayRef<Posting> Postings,
                          UsageFlags StopFlags) {
    UsageFlags Flags = 0;
    for (const Posting &Entry : Postings) {
      // A symbol that occurs in a system header is part of a library interface.
      Flags |= Reader.isIndexed(Entry.File) ? getUsage(Entry.File).getFlags(Idx)
                                            : UsageFlags{FileUsage::Used};
      if (Flags & StopFlags)
        break;
    }
    return Flags;
  }

  /// \p Ref is one of the UnusedDeclarations of its file.
  std::optional<Candidate> classifyDeclaration(const Occurrence &Ref) {
    const SymbolIdx Idx = Ref.Target.Idx;
    SymbolRecord Record = index::readSymbolRecord(Reader, Idx);
    if (!isReportableKind(Record.Kind) || Record.Name.empty() ||
        isEntryPoint(Record) || mayBeUsedWithoutName(Record))
      return std::nullopt;

    const std::vector<Posting> Postings = index::readPostings(Reader, Record);
    const bool IsMethod = Record.Kind == SymbolKind::Method;
    const bool MayBeWriteOnly =
        Kinds == FindingKinds::UnreferencedAndWriteOnly &&
        (Record.Kind == SymbolKind::Field ||
         Record.Kind == SymbolKind::Variable);
    // A file that refers to a symbol without declaring it uses it, unless it
    // may only assign or override it. This test reads no other file.
    if (!MayBeWriteOnly && !IsMethod &&
        !std::ranges::all_of(Postings, &Posting::DeclaresOrContains))
      return std::nullopt;

    const UsageFlags UseFlags =
        FileUsage::Used | (MayBeWriteOnly ? 0 : FileUsage::Written);
    const UsageFlags Flags = collectFlags(Idx, Postings, UseFlags);
    if ((Flags & UseFlags) || findReportingFile(Idx, Postings) != Ref.File)
      return std::nullopt;

    const bool IsWriteOnly = Flags & FileUsage::Written;
    if (isExcludedByEnclosingType(Record, Ref.File, IsWriteOnly) ||
        (format::isType(Record.Kind) && isTypeRequired(Idx, Postings, Flags)) ||
        (IsMethod && isOverrideSetUsed(Idx)))
      return std::nullopt;
    return Candidate{{Ref, IsWriteOnly}, std::move(Record.Name)};
  }

  /// A specialization must have the members that its template requires, and a
  /// value written to one member of a union can be read through another.
  bool isExcludedByEnclosingType(const SymbolRecord &Member, FileIdx File,
                                 bool IsWriteOnly) {
    // The parents in a corrupt index may form a cycle.
    llvm::SmallSet<SymbolIdx, 4> VisitedScopes;
    std::optional<SymbolIdx> Scope = Member.Parent;
    while (Scope && VisitedScopes.insert(*Scope).second) {
      const SymbolRecord Record = index::readSymbolRecord(Reader, *Scope);
      if (!format::isType(Record.Kind))
        break;
      if ((IsWriteOnly && isUnion(State.Snapshot, {*Scope}, Record.Kind)) ||
          (getUsage(File).getFlags(*Scope) & FileUsage::Specialized))
        return true;
      Scope = Record.Parent;
    }
    return false;
  }

  /// Returns whether \p Type is required although no reference names it.
  bool isTypeRequired(SymbolIdx Type, ArrayRef<Posting> Postings,
                      UsageFlags Flags) {
    // `void f(struct Opaque *)` declares the type by using it.
    if (!(Flags & FileUsage::Defined))
      return true;
    for (const Posting &Entry : Postings) {
      const FileUsage &Usage = getUsage(Entry.File);
      // This file is included inside the type's definition to add members.
      if (!Usage.getFlags(Type))
        return true;
      // Another file refers to a member.
      for (const FileUsage::SymbolEdge &Edge : Usage.getMemberEdges(Type))
        if (readPostings(Edge.Target).size() > 1)
          return true;
    }
    return false;
  }

  /// Returns whether any method that is connected to \p Method by overriding is
  /// used, or is declared outside the indexed files.
  bool isOverrideSetUsed(SymbolIdx Method) {
    llvm::SmallSetVector<SymbolIdx, 8> OverrideSet;
    OverrideSet.insert(Method);
    bool IsUsed = false;
    for (size_t I = 0; I < OverrideSet.size(); ++I) {
      const SymbolIdx Idx = OverrideSet[I];
      if (const auto CachedResult = State.IsOverrideSetUsedByMethod.find(Idx)) {
        IsUsed = *CachedResult;
        break;
      }
      const std::vector<Posting> Postings = readPostings(Idx);
      const UsageFlags Flags = collectFlags(Idx, Postings, FileUsage::Used);
      IsUsed = (Flags & FileUsage::Used) ||
               !(Flags & (FileUsage::Declared | FileUsage::Defined));
      if (IsUsed)
        break;
      for (const Posting &Entry : Postings)
        for (const FileUsage::SymbolEdge &Edge :
             getUsage(Entry.File).getOverrideEdges(Idx))
          OverrideSet.insert(Edge.Target);
    }
    if (OverrideSet.size() > 1)
      for (const SymbolIdx Idx : OverrideSet)
        State.IsOverrideSetUsedByMethod.insert(Idx, IsUsed);
    return IsUsed;
  }

  const SharedState &State;
  const index::IndexReader &Reader;
  const FindingKinds Kinds;
  /// By FileIdx, widened so that no value is a reserved DenseMap key.
  llvm::SmallDenseMap<uint64_t, std::shared_ptr<const FileUsage>, 16>
      UsageHandles;
};

UnusedFinder::UnusedFinder(const IndexSnapshot &Snapshot)
    : State(std::make_unique<const SharedState>(Snapshot)) {}

UnusedFinder::~UnusedFinder() = default;

std::vector<Symbol> UnusedFinder::findUnreferencedSymbols(FileIdx File) const {
  const std::vector<Candidate> Candidates =
      DeclClassifier(*State, FindingKinds::Unreferenced).classifyFile(File);
  std::vector<Symbol> Symbols;
  for (const UnusedSymbol &Finding :
       excludeUnresolvedNames(Candidates, State->NameChecker))
    Symbols.push_back(Finding.Declaration.Target);
  llvm::sort(Symbols);
  return Symbols;
}

bool UnusedFinder::isUnreferenced(Symbol Target) const {
  if (isLocal(Target))
    return false;
  const std::optional<Candidate> Entry =
      DeclClassifier(*State, FindingKinds::Unreferenced)
          .classifySymbol(Target.Idx);
  return Entry && !excludeUnresolvedNames(*Entry, State->NameChecker).empty();
}

std::vector<UnusedSymbol>
UnusedFinder::findUnusedSymbols(ArrayRef<FileIdx> Files) const {
  std::vector<std::vector<Candidate>> CandidatesByFile(Files.size());
  support::parallelFor(
      Files.size(),
      [&](size_t I) {
        CandidatesByFile[I] =
            DeclClassifier(*State, FindingKinds::UnreferencedAndWriteOnly)
                .classifyFile(Files[I]);
      },
      support::MinQueryParallelCount);
  std::vector<Candidate> Candidates;
  for (std::vector<Candidate> &FileCandidates : CandidatesByFile)
    std::ranges::move(FileCandidates, std::back_inserter(Candidates));
  return excludeUnresolvedNames(Candidates, State->NameChecker);
}

std::vector<UsageFlags> UnusedFinder::computeSymbolUsageFlags() const {
  const index::IndexReader &Reader = State->Snapshot.getReader();
  std::vector<UsageFlags> FlagsBySymbol(Reader.getSymbolCount());
  for (const FileIdx File : Reader.getPrimaryFiles()) {
    const std::shared_ptr<const FileUsage> Usage = State->getFileUsage(File);
    for (const auto &[Idx, Flags] : Usage->Symbols)
      if (std::to_underlying(Idx) < FlagsBySymbol.size())
        FlagsBySymbol[std::to_underlying(Idx)] |= Flags;
  }
  return FlagsBySymbol;
}

} // namespace xref::analysis
