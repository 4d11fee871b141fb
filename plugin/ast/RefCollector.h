//===- RefCollector.h - Turn the walker's findings into occurrences -------===//
// Resolves declarations to symbols and locations to file positions, and drops
// the duplicates that template instantiations and macro expansions produce.

#ifndef XREF_PLUGIN_AST_REFCOLLECTOR_H
#define XREF_PLUGIN_AST_REFCOLLECTOR_H

#include "plugin/ast/ContainerExtents.h"
#include "plugin/symbols/SymbolIdCache.h"

#include "llvm/ADT/DenseMap.h"

#include <array>
#include <cstdint>
#include <vector>

namespace xref::plugin::ast {

class RefCollector {
public:
  enum class CodeKind {
    NonTemplate,
    /// A template as written.
    TemplatePattern,
    /// Code that Clang generated for this unit, such as an instantiation. Only
    /// the references and roles that its pattern lacks are recorded.
    Generated,
  };

  RefCollector(symbols::SymbolIdCache &Symbols, model::SymbolTable &Table,
               source::LocationResolver &LocResolver,
               model::OccurrenceLog &Occurrences,
               model::AnnotationLog &Annotations)
      : Symbols(Symbols), Table(Table), LocResolver(LocResolver),
        Occurrences(Occurrences), Annotations(Annotations) {}

  /// Records that the token at \p Loc names \p D. Does nothing if \p D is null
  /// or \p Loc is invalid.
  void addReference(const clang::NamedDecl *D, clang::SourceLocation Loc,
                    format::RoleSet Roles = 0);

  /// Like addReference, for code that Clang may have synthesized. If the token
  /// at \p Loc is not the name of \p D, a call is recorded as implicit, and any
  /// other reference is dropped unless \p Roles has Implicit.
  void addReferenceIfSpelled(const clang::NamedDecl *D,
                             clang::SourceLocation Loc,
                             format::RoleSet Roles = 0);

  void addDeclaration(const clang::NamedDecl *D);

  /// Records that \p Subject derives from, overrides or specializes \p Target,
  /// according to \p Relation. Does nothing if \p Target is null.
  void addRelation(const clang::NamedDecl *Subject, format::RoleSet Relation,
                   const clang::NamedDecl *Target);

  /// Records an annotation at the spelling of \p Loc, whose symbols are
  /// those of \p Operands. Does nothing if \p Loc is in no file or an operand
  /// has no symbol.
  void addAnnotation(format::AnnotationKind Kind, clang::SourceLocation Loc,
                     llvm::ArrayRef<const clang::NamedDecl *> Operands,
                     std::string Payload);

  /// Notes that \p D is used, possibly without a recorded reference: from
  /// within std::sort, for example, or by a positional initializer.
  void markUsed(const clang::NamedDecl *D) { UsedDecls.push_back(D); }

  /// Records a declaration with the Retained role for each of UsedDecls that
  /// has no reference in this unit. Must follow all walks.
  void markRetainedDecls();

  /// Records the source range of \p D, whose symbol is \p Container, as the
  /// container of the macro uses in that range.
  void addContainerExtent(const clang::NamedDecl *D,
                          model::SymbolIdx Container);

  /// Replaces each PendingContainer in \p MacroOccurrences, and resets the
  /// per-file state.
  void finishFile(llvm::MutableArrayRef<model::Occurrence> MacroOccurrences);

  model::SymbolIdx CurrentContainer = model::SymbolIdx::None;
  CodeKind CurrentCodeKind = CodeKind::NonTemplate;
  std::vector<const clang::NamedDecl *> UsedDecls;

private:
  struct MacroBodyRef {
    model::Position Pos;
    model::SymbolIdx Symbol = model::SymbolIdx::None;
    format::RoleSet Roles = 0;

    bool operator==(const MacroBodyRef &) const = default;
  };

  /// Remembers that symbol \p Index has \p Roles at \p Loc. Returns false if
  /// this is generated code and those roles were already recorded there.
  bool registerRoles(clang::SourceLocation Loc, model::SymbolIdx Index,
                     format::RoleSet Roles);

  /// Returns true if the template pattern already has a reference with \p Roles
  /// at \p Loc; otherwise adds \p Roles to those that it has. This fast path
  /// avoids computing the symbol of \p D for most names in an instantiation.
  bool isRecordedByPattern(const clang::NamedDecl *D, clang::SourceLocation Loc,
                           format::RoleSet Roles);

  void emitOccurrence(model::SymbolIdx Index, clang::SourceLocation Loc,
                      format::RoleSet Roles);

  symbols::SymbolIdCache &Symbols;
  model::SymbolTable &Table;
  source::LocationResolver &LocResolver;
  model::OccurrenceLog &Occurrences;
  model::AnnotationLog &Annotations;
  ContainerExtents Extents;

  /// A direct-mapped cache, indexed by file offset. Every expansion of a macro
  /// repeats the references in its body, and dropping most repeats here is
  /// cheaper than sorting them. ChunkBuilder merges the remainder.
  std::array<MacroBodyRef, 128> RecentMacroBodyRefs;

  /// The roles of the names in template patterns that resolve to the same
  /// symbol in every instantiation.
  llvm::DenseMap<clang::SourceLocation, format::RoleSet> PatternRolesByLoc;
  /// The roles recorded in patterns and generated code, by makeRefKey.
  llvm::DenseMap<uint64_t, format::RoleSet> RolesByLocAndSymbol;
};

} // namespace xref::plugin::ast

#endif
