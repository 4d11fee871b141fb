//===- Names.cpp - Print the occurrences on each line of a file -----------===//
//     xref-names [--containers] FILE...
//
// Reads ./xref.idx and prints one line for each source line that has
// occurrences, so that a test can put the expected output beside the code:
//
//     level = step; // CHECK: level(write) step(read)
//
// If symbols share a qualified name, the second to appear is `name#2`.
// --containers appends `@container` to each occurrence, and also prints
// relations and the calls at macro expansions.

#include "viewer/query/Refs.h"
#include "viewer/query/Symbols.h"
#include "viewer/query/Targets.h"
#include "viewer/source/LineTable.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <vector>

using namespace xref;

namespace {

namespace role = format::role;

llvm::StringRef abbreviateRole(llvm::StringRef RoleName) {
  if (RoleName == "definition")
    return "def";
  return RoleName == "declaration" ? "decl" : RoleName;
}

class OccurrencePrinter {
public:
  OccurrencePrinter(const query::IndexSnapshot &Snapshot,
                    bool ShouldPrintContainers)
      : Snapshot(Snapshot), ShouldPrintContainers(ShouldPrintContainers) {}

  void printFile(index::FileIdx File) {
    const source::LineTable Lines(Snapshot.getReader(), File);
    uint32_t PreviousLine = 0;
    for (const query::Occurrence &Ref : getSortedRefs(File)) {
      const uint32_t Line = Lines.getLineAtOffset(Ref.Offset).Number;
      if (PreviousLine)
        llvm::outs() << (Line == PreviousLine ? ' ' : '\n');
      PreviousLine = Line;
      printOccurrence(Ref);
    }
    if (PreviousLine)
      llvm::outs() << '\n';
  }

private:
  query::Occurrences getSortedRefs(index::FileIdx File) const {
    const format::RoleSet ExcludedRoles = ShouldPrintContainers
                                              ? role::Skipped | role::Include
                                              : role::NonNameRoles;
    query::Occurrences Refs =
        query::findFileRefs(Snapshot, File, {0, ExcludedRoles});
    if (!ShouldPrintContainers)
      query::mergeRefsAcrossContainers(Refs);
    // The order of occurrences at one offset must not depend on symbol ids.
    const auto GetSortKey = [&](const query::Occurrence &Ref) {
      return std::tuple(Ref.Offset,
                        Ref.Roles & (role::Implicit | role::NonNameRoles),
                        query::getQualifiedName(Snapshot, Ref.Target),
                        query::findSymbolDefinitions(Snapshot, Ref.Target));
    };
    llvm::stable_sort(Refs, [&](const query::Occurrence &Left,
                                const query::Occurrence &Right) {
      return GetSortKey(Left) < GetSortKey(Right);
    });
    return Refs;
  }

  std::string getLabel(query::Symbol Symbol) {
    const std::string Name = query::getQualifiedName(Snapshot, Symbol);
    std::vector<query::Symbol> &Symbols = SymbolsByName[Name];
    const size_t Index = llvm::find(Symbols, Symbol) - Symbols.begin();
    if (Index == Symbols.size())
      Symbols.push_back(Symbol);
    return Index == 0 ? Name : Name + "#" + std::to_string(Index + 1);
  }

  void printOccurrence(const query::Occurrence &Ref) {
    std::vector<llvm::StringRef> RoleNames;
    for (const llvm::StringRef RoleName : format::getAllRoleNames(
             Ref.Roles & ~(role::Reference | role::StructKeyword)))
      RoleNames.push_back(abbreviateRole(RoleName));
    llvm::outs() << getLabel(Ref.Target);
    if (!RoleNames.empty())
      llvm::outs() << '(' << llvm::join(RoleNames, ",") << ')';
    if (ShouldPrintContainers && Ref.Container)
      llvm::outs() << '@' << getLabel(*Ref.Container);
  }

  const query::IndexSnapshot &Snapshot;
  bool ShouldPrintContainers;
  /// The symbols printed so far, in order of first appearance.
  std::map<std::string, std::vector<query::Symbol>> SymbolsByName;
};

} // namespace

int main(int Argc, char **Argv) {
  const llvm::ExitOnError ExitOnErr("xref-names: ", 2);
  llvm::ArrayRef<char *> Paths(Argv + 1, Argv + Argc);
  const bool ShouldPrintContainers =
      !Paths.empty() && llvm::StringRef(Paths.front()) == "--containers";
  if (ShouldPrintContainers)
    Paths = Paths.drop_front();

  const auto Snapshot = ExitOnErr(query::IndexSnapshot::open("xref.idx"));
  OccurrencePrinter Printer(*Snapshot, ShouldPrintContainers);
  for (const char *Path : Paths)
    Printer.printFile(ExitOnErr(query::resolveFile(*Snapshot, Path)));
  ExitOnErr(Snapshot->getReader().checkIntegrity());
}
