//===- ResultHits.cpp - Convert each query's result to a list of hits -----===//

#include "viewer/hits/ResultHits.h"

#include "support/Parallel.h"
#include "support/encoding/Json.h"
#include "viewer/query/Symbols.h"
#include "viewer/query/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <ranges>

using llvm::ArrayRef;

namespace xref::hits {

namespace role = format::role;
using api::RelationKind;
using api::SectionKind;
using encoding::makeJsonString;
using query::getQualifiedName;
using query::IndexSnapshot;
using query::Occurrence;

namespace {

void appendNote(Hit &Result, llvm::StringRef Separator, llvm::StringRef Note) {
  if (!Result.Note.empty())
    Result.Note += Separator;
  Result.Note += Note;
}

Hit makeSectionHit(SectionKind Kind, const Occurrence &Ref) {
  Hit Result = Hit::createFromOccurrence(Ref);
  Result.SectionTitle = api::getSectionTitle(Kind);
  return Result;
}

/// Lists \p Units in the note and the JSON object of \p DefinitionHit.
void addUnitLabels(const IndexSnapshot &Snapshot,
                   ArrayRef<index::UnitIdx> Units, Hit &DefinitionHit) {
  constexpr size_t MaxLabelsInNote = 4;
  std::vector<std::string> Labels;
  for (const index::UnitIdx Unit : Units)
    Labels.push_back(formatUnitLabel(Snapshot, Unit));
  DefinitionHit.ExtraJsonFields.emplace(
      "units", llvm::json::Array(llvm::map_range(Labels, makeJsonString)));
  DefinitionHit.Note =
      "seen by " +
      llvm::join(ArrayRef(Labels).take_front(MaxLabelsInNote), ", ");
  if (Labels.size() <= MaxLabelsInNote)
    return;
  const size_t OmittedCount = Labels.size() - MaxLabelsInNote;
  DefinitionHit.Note += llvm::formatv(" and {0} more unit{1}", OmittedCount,
                                      OmittedCount == 1 ? "" : "s")
                            .str();
}

/// Returns whether the source line of \p Site may not spell out its target.
bool needsTargetNote(RelationKind Relation, const Occurrence &Site) {
  if (Relation == RelationKind::Callees)
    return Site.Roles & (role::Implicit | role::Pasted | role::Expanded);
  return Relation == RelationKind::Includes;
}

Hit makeEdgeHit(const IndexSnapshot &Snapshot,
                const api::RelationsResult &Result,
                const api::RelationEdge &Edge) {
  Hit EdgeHit = Hit::createFromOccurrence(Edge.Site);
  EdgeHit.ExtraJsonFields.emplace("depth", Edge.Depth);
  if (Edge.IsViaBaseMethod) {
    EdgeHit.Note = "(virtual, through " +
                   getQualifiedName(Snapshot, Edge.Site.Target) + ")";
    EdgeHit.ExtraJsonFields.emplace("virtual", true);
  } else if (Result.Layout == api::EdgeLayout::List &&
             needsTargetNote(Result.Relation, Edge.Site)) {
    EdgeHit.Note = "(" + getQualifiedName(Snapshot, Edge.Site.Target) + ")";
  }
  if (Edge.DestinationRepetition == api::Repetition::Recursive)
    appendNote(EdgeHit, " ", "(recursive)");
  if (Edge.DestinationRepetition == api::Repetition::ExpandedElsewhere)
    appendNote(EdgeHit, " ", "(expanded elsewhere)");
  return EdgeHit;
}

Hit makeFunctionHit(const IndexSnapshot &Snapshot,
                    const analysis::AffectedFunction &Function) {
  const Occurrence &Site = Function.Site;
  assert(Site.Container && "the site's container is the affected function");
  Hit Result = Hit::createFromOccurrence(Site);
  Result.Note = getQualifiedName(Snapshot, *Site.Container) +
                (Site.Roles & role::Call ? " calls " : " uses ") +
                getQualifiedName(Snapshot, Site.Target);
  Result.ExtraJsonFields.emplace("impact", "function");
  Result.ExtraJsonFields.emplace("distance", Function.Distance);
  if (Function.Override) {
    const std::string OverrideName =
        getQualifiedName(Snapshot, *Function.Override);
    Result.Note += ", which may run " + OverrideName;
    Result.ExtraJsonFields.emplace("override", makeJsonString(OverrideName));
  }
  return Result;
}

Hit makeSearchHit(const IndexSnapshot &Snapshot, index::FileIdx File,
                  const search::ResultLine &Line,
                  const search::Match &LineMatch, bool ShouldNoteScope) {
  Hit Result{File, LineMatch.Offset, LineMatch.ResolvedRef, LineMatch.Length};
  Result.CachedLine = Line.getSourceLine();
  if (LineMatch.ResolvedRef)
    return Result;
  if (ShouldNoteScope && LineMatch.EnclosingFunction)
    Result.Note =
        "in " + search::getMatchAnnotations(Snapshot, LineMatch).Scope;
  if (LineMatch.IsIdentifier) {
    appendNote(Result, "  ", "unresolved");
    Result.ExtraJsonFields.emplace("unresolved", true);
  }
  return Result;
}

} // namespace

HitList makeHits(const IndexSnapshot &, const api::RefsResult &Result) {
  return Result.Refs | std::views::transform(&Hit::createFromOccurrence) |
         std::ranges::to<std::vector>();
}

HitList makeHits(const IndexSnapshot &, const api::OverridesResult &Result) {
  HitList Hits;
  for (const api::Section &Group : Result.Sections)
    for (const Occurrence &Ref : Group.Refs)
      Hits.push_back(makeSectionHit(Group.Kind, Ref));
  return Hits;
}

HitList makeHits(const IndexSnapshot &Snapshot, const api::SymbolInfo &Info) {
  HitList Hits;
  for (const api::Section &Group : Info.Sections) {
    for (const Occurrence &Ref : Group.Refs) {
      Hit &Result = Hits.emplace_back(makeSectionHit(Group.Kind, Ref));
      if (Group.Kind == SectionKind::Definitions ||
          Group.Kind == SectionKind::Declarations)
        Result.ExtraJsonFields = {
            {"signature", makeJsonString(Info.Text.Signature)},
            {"doc", makeJsonString(Info.Text.DocComment)},
            {"deprecated", Info.DeprecationMessage
                               ? makeJsonString(*Info.DeprecationMessage)
                               : nullptr},
            {"unreferenced", Info.IsUnreferenced}};
    }
  }
  // The definitions are the first section.
  for (const auto &[Units, Result] : llvm::zip(Info.UnitsByDefinition, Hits))
    addUnitLabels(Snapshot, Units, Result);
  return Hits;
}

HitList makeHits(const IndexSnapshot &Snapshot,
                 const api::SymbolInfoResult &Result) {
  HitList Hits;
  for (const api::SymbolInfo &Info : Result.Symbols)
    std::ranges::move(makeHits(Snapshot, Info), std::back_inserter(Hits));
  return Hits;
}

HitList makeHits(const IndexSnapshot &Snapshot,
                 const api::RelationsResult &Result) {
  HitList Hits;
  Hits.reserve(Result.Edges.size());
  for (const api::RelationEdge &Edge : Result.Edges)
    Hits.push_back(makeEdgeHit(Snapshot, Result, Edge));
  return Hits;
}

HitList makeHits(const IndexSnapshot &, const api::OutlineResult &Result) {
  HitList Hits;
  for (const auto &[Declaration, Depth] : Result.Items) {
    Hit &ItemHit = Hits.emplace_back(Hit::createFromOccurrence(Declaration));
    ItemHit.IndentLevel = Depth;
    ItemHit.ExtraJsonFields.emplace("depth", Depth);
  }
  return Hits;
}

HitList makeHits(const IndexSnapshot &Snapshot,
                 const api::UnusedResult &Result) {
  HitList Hits;
  for (const analysis::UnusedSymbol &Finding : Result.Findings) {
    Hit &FindingHit =
        Hits.emplace_back(Hit::createFromOccurrence(Finding.Declaration));
    FindingHit.Note = formatFindingMessage(Snapshot, Finding);
    FindingHit.ExtraJsonFields.emplace("finding",
                                       api::getUnusedRule(Finding).Id);
  }
  return Hits;
}

HitList makeHits(const IndexSnapshot &Snapshot,
                 const api::ImpactResult &Result) {
  HitList Hits(Result.Functions.size());
  support::parallelFor(
      Hits.size(),
      [&](size_t I) {
        Hits[I] = makeFunctionHit(Snapshot, Result.Functions[I]);
      },
      support::MinQueryParallelCount);
  return Hits;
}

void appendSearchHits(const IndexSnapshot &Snapshot,
                      const api::SearchBatch &Batch,
                      api::SearchItemKind ItemKind, bool ShouldNoteScope,
                      HitList &Hits) {
  for (const search::ResultLine &Line : Batch.Lines) {
    const ArrayRef<search::Match> Matches =
        ItemKind == api::SearchItemKind::Line ? ArrayRef(Line.getPrimaryMatch())
                                              : ArrayRef(Line.Matches);
    for (const search::Match &LineMatch : Matches)
      Hits.push_back(makeSearchHit(Snapshot, Batch.File, Line, LineMatch,
                                   ShouldNoteScope));
  }
}

std::string formatFindingMessage(const IndexSnapshot &Snapshot,
                                 const analysis::UnusedSymbol &Finding) {
  const query::Symbol Sym = Finding.Declaration.Target;
  return std::string(format::getKindName(query::getSymbolKind(Snapshot, Sym))) +
         " '" + getQualifiedName(Snapshot, Sym) + "' " +
         api::getUnusedRule(Finding).MessageSuffix;
}

std::string formatUnitLabel(const IndexSnapshot &Snapshot,
                            index::UnitIdx Unit) {
  const std::string OutputList =
      llvm::join(query::getOutputPaths(Snapshot, Unit), ", ");
  std::string Label = query::getMainFilePath(Snapshot, Unit).str();
  if (!OutputList.empty())
    Label += " (" + OutputList + ")";
  return Label;
}

} // namespace xref::hits
