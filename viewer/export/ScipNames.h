//===- ScipNames.h - Format symbol names in SCIP's grammar ----------------===//

#ifndef XREF_VIEWER_EXPORT_SCIPNAMES_H
#define XREF_VIEWER_EXPORT_SCIPNAMES_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"

#include <optional>
#include <string>
#include <vector>

namespace xref::exporter {

/// Produces names such as "xref . . . ui/Widget#draw().". Symbols that would
/// otherwise have the same name, such as overloads or the static variables of
/// two files, are distinguished by their ids.
class ScipNames {
public:
  explicit ScipNames(const index::IndexReader &Reader);

  /// \p Sym must not be a local, whose name is specific to a document.
  std::string getSymbolName(query::Symbol Sym) const;
  /// Returns the name of the symbol that an #include of \p Path refers to.
  static std::string getFileSymbolName(llvm::StringRef Path);

private:
  struct NameComponent {
    /// SCIP's term for one escaped name and its suffix, such as "Widget#".
    /// Empty for a local.
    std::string Descriptor;
    std::optional<index::SymbolIdx> Parent;
  };

  std::vector<bool> findAmbiguousComponents() const;

  const index::IndexReader &Reader;
  /// Indexed by SymbolIdx.
  std::vector<NameComponent> Components;
};

} // namespace xref::exporter

#endif
