//===- HeaderDependencies.h - Collect the names that a header uses --------===//

#ifndef XREF_PLUGIN_HEADER_CACHE_HEADERDEPENDENCIES_H
#define XREF_PLUGIN_HEADER_CACHE_HEADERDEPENDENCIES_H

#include "plugin/header_cache/DeclFingerprints.h"
#include "plugin/observer/Observers.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

#include <vector>

namespace xref::plugin::header_cache {

/// Observes the AST walk of one header.
class HeaderDependencies final : public observer::ASTObserver {
public:
  /// The first-use offset of a name that the header declares before using it.
  static constexpr uint32_t DeclaredInHeaderOffset = ~0U;

  HeaderDependencies(
      model::FileIdx HeaderFile, const clang::SourceManager &SourceMgr,
      source::LocationResolver &Locations,
      const PreprocessorFingerprints::FileFingerprint &HeaderFingerprint)
      : HeaderFile(HeaderFile), SourceMgr(SourceMgr), Locations(Locations),
        CounterExpansions(HeaderFingerprint.CounterExpansions) {}

  void beginTopLevelDecl(const clang::Decl *D) override;
  void onDecl(const clang::NamedDecl *D) override;
  void onStmt(const clang::Stmt *S) override;
  void onType(clang::QualType UsedType) override;

  /// Returns whether other values of __COUNTER__ could have produced other
  /// occurrences than those in \p Log.
  bool dependsOnCounter(llvm::ArrayRef<model::Occurrence> Log,
                        model::SymbolTable &Symbols) const;

  /// The DeclFingerprints keys of the names that the header depends on.
  std::vector<uint64_t> NameKeys;
  /// For each key, the offset of the first top-level declaration that uses it.
  std::vector<uint32_t> FirstUseOffsets;
  /// The declarations inside functions.
  llvm::SetVector<const clang::NamedDecl *> LocalDecls;
  /// The top-level declarations that initialize fields without naming them.
  llvm::SetVector<const clang::Decl *> PositionalInitDecls;
  /// False if the header depends on something that has no key.
  bool IsComplete = true;

private:
  using CounterExpansion = PreprocessorFingerprints::CounterExpansion;

  void addDependency(uint64_t Key, bool IsDeclaredInHeader);
  void addDependency(DeclFingerprints::NameKind Kind,
                     const clang::NamedDecl *D);
  void addDefinitionDependency(const clang::TagDecl *Tag);
  bool isDeclaredInHeader(const clang::Decl *D) const;
  bool isAfterTopLevelDecl(const clang::Decl *D) const;
  bool mayBeCounterValue(const clang::Expr *Literal) const;
  /// Returns whether \p Text contains a value that __COUNTER__ had in this
  /// header, at a location for which \p IsRelevant, if given, is true.
  bool containsCounterValue(llvm::StringRef Text,
                            llvm::function_ref<bool(clang::SourceLocation)>
                                IsRelevant = nullptr) const;
  bool hasCounterInName(const clang::NamedDecl *D) const;
  bool mayCollideWithCounter() const;
  bool isCounterExpandedAt(model::Position Pos) const;

  model::FileIdx HeaderFile;
  const clang::SourceManager &SourceMgr;
  source::LocationResolver &Locations;
  llvm::ArrayRef<CounterExpansion> CounterExpansions;
  const clang::Decl *TopLevelDecl = nullptr;
  uint32_t TopLevelOffset = 0;
  llvm::DenseSet<uint64_t> NameKeySet;
  llvm::DenseSet<const clang::NamedDecl *> VisitedDecls;
  llvm::DenseSet<const clang::TagDecl *> RequiredTagDefinitions;
};

} // namespace xref::plugin::header_cache

#endif
