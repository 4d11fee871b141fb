//===- MacroUsage.h - Find which macro tokens reach the parser ------------===//

#ifndef XREF_TEST_PLUGIN_TOOLS_MACROUSAGE_H
#define XREF_TEST_PLUGIN_TOOLS_MACROUSAGE_H

#include "test/plugin/tools/TokenContext.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

namespace xref::coverage {

class MacroUsage {
public:
  /// Records the macro expansions and definitions in \p File. Must be called
  /// for all files before any query.
  void addFile(const query::IndexSnapshot &Snapshot,
               const TokenizedFile &File) {
    TokenContext Context(Snapshot, File);
    std::map<query::Symbol, unsigned> ParameterIndexes;
    for (size_t I = 0; I < File.Tokens.size(); ++I) {
      Context.advanceTo(I);
      if (File.isDirective(I))
        ParameterIndexes.clear();
      if (const std::optional<query::Symbol> Macro = Context.findMacro(I);
          Macro && isExpansion(File, I))
        ExpandedMacros.insert(*Macro);
      if (!Context.EnclosingMacro)
        continue;

      for (const query::Occurrence &Ref : File.getTokenRefs(I)) {
        // `...` defines __VA_ARGS__, and has the Implicit role too.
        if (Ref.Roles == format::role::Definition ||
            File.getTokenText(I).starts_with(".")) {
          if (query::getSymbolKind(Snapshot, Ref.Target) !=
              format::SymbolKind::Parameter)
            continue;
          ParameterIndexes.emplace(Ref.Target, ParameterIndexes.size());
          ParameterCounts[*Context.EnclosingMacro] = ParameterIndexes.size();
        } else if (const auto It = ParameterIndexes.find(Ref.Target);
                   It != ParameterIndexes.end() &&
                   !File.isStringifiedOrPasted(I)) {
          ParameterUses[{*Context.EnclosingMacro, It->second}].push_back(
              Context.getEnclosingArguments());
        }
      }
    }
  }

  bool isExpanded(query::Symbol Macro) const {
    return ExpandedMacros.contains(Macro);
  }

  /// Returns true if a token that is nested in all of \p Arguments reaches the
  /// parser.
  bool areArgumentsParsed(llvm::ArrayRef<MacroArgument> Arguments) {
    return llvm::all_of(Arguments, [&](MacroArgument Argument) {
      return isArgumentParsed(Argument);
    });
  }

private:
  /// Returns false if the macro name at token \p I is the operand of `defined`
  /// or of a directive such as #ifdef or #define.
  static bool isExpansion(const TokenizedFile &File, size_t I) {
    if (File.getTokenText(I - 1) == "defined" ||
        File.getTokenText(I - 2) == "defined")
      return false;
    return !File.isDirective(I - 1) || File.getTokenText(I - 1).ends_with("if");
  }

  bool isArgumentParsed(MacroArgument Argument) {
    const auto CountIt = ParameterCounts.find(Argument.Macro);
    if (CountIt == ParameterCounts.end())
      return true;
    // Variadic arguments belong to the last parameter.
    Argument.Index = std::min(Argument.Index, CountIt->second - 1);
    // The initial value ends the recursion for macros that use each other.
    const auto [It, IsNew] = ParsedArgumentCache.try_emplace(Argument, true);
    if (IsNew)
      It->second = llvm::any_of(ParameterUses[Argument],
                                [&](llvm::ArrayRef<MacroArgument> Arguments) {
                                  return areArgumentsParsed(Arguments);
                                });
    return It->second;
  }

  std::set<query::Symbol> ExpandedMacros;
  std::map<query::Symbol, unsigned> ParameterCounts;
  /// For each use of a parameter that is not stringified or pasted, the macro
  /// arguments that enclose the use.
  std::map<MacroArgument, std::vector<std::vector<MacroArgument>>>
      ParameterUses;
  std::map<MacroArgument, bool> ParsedArgumentCache;
};

} // namespace xref::coverage

#endif
