//===- Filter.cpp - Filter query results by role, kind and path -----------===//

#include "viewer/query/Filter.h"

#include "support/Error.h"
#include "support/Path.h"
#include "viewer/query/Symbols.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <string_view>
#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::query {

using format::SymbolKind;

static std::vector<std::string_view> getAllKindNames() {
  std::vector<std::string_view> Names;
  for (unsigned Value = std::to_underlying(SymbolKind::Unknown) + 1;
       Value <= std::to_underlying(SymbolKind::Last); ++Value)
    Names.push_back(format::getKindName(static_cast<SymbolKind>(Value)));
  return Names;
}

llvm::Error Filter::addRole(StringRef Name) {
  const std::optional<format::RoleSet> Role = format::parsePublicRole(Name);
  if (!Role)
    return support::makeError(
        "unknown role '" + Name + "'; the roles are " +
        llvm::join(format::getPublicRoleNames(format::role::All), ", "));
  Roles |= *Role;
  return llvm::Error::success();
}

llvm::Error Filter::addKind(StringRef Name) {
  // getDeclarationLabel() labels a parameter "argument".
  const std::optional<SymbolKind> Kind =
      format::parseKind(Name == "argument" ? "parameter" : Name);
  if (!Kind)
    return support::makeError("unknown kind '" + Name + "'; the kinds are " +
                              llvm::join(getAllKindNames(), ", "));
  Kinds.set(std::to_underlying(*Kind));
  return llvm::Error::success();
}

llvm::Error Filter::addPathPattern(StringRef Pattern) {
  const std::string &NormalizedPattern = *Patterns.emplace_back(
      std::make_shared<const std::string>(support::joinPath("", Pattern)));
  if (NormalizedPattern.find_first_of("*?[") == std::string::npos)
    return llvm::Error::success();
  llvm::Expected<llvm::GlobPattern> Glob =
      llvm::GlobPattern::create(NormalizedPattern);
  if (!Glob)
    return support::makeError(
        "the path '" + Pattern +
        "' is not a valid glob: " + llvm::toString(Glob.takeError()));
  Globs.push_back(std::move(*Glob));
  return llvm::Error::success();
}

llvm::Expected<Filter> Filter::parse(ArrayRef<std::string> RoleLists,
                                     ArrayRef<std::string> KindLists,
                                     ArrayRef<std::string> PathPatterns) {
  Filter Result;
  for (const StringRef RoleList : RoleLists)
    for (const StringRef Name : llvm::split(RoleList, ','))
      if (llvm::Error Err = Result.addRole(Name))
        return Err;
  for (const StringRef KindList : KindLists)
    for (const StringRef Name : llvm::split(KindList, ','))
      if (llvm::Error Err = Result.addKind(Name))
        return Err;
  for (const StringRef Pattern : PathPatterns)
    if (llvm::Error Err = Result.addPathPattern(Pattern))
      return Err;
  return Result;
}

bool Filter::matchesPath(StringRef Path) const {
  if (Patterns.empty())
    return true;
  // The added slashes make a pattern match whole components only.
  const std::string DelimitedPath = ("/" + Path + "/").str();
  for (const std::shared_ptr<const std::string> &Pattern : Patterns)
    if (Pattern->empty() || DelimitedPath.contains("/" + *Pattern + "/"))
      return true;
  const StringRef FileName = Path.substr(Path.rfind('/') + 1);
  return llvm::any_of(Globs, [&](const llvm::GlobPattern &Glob) {
    return Glob.match(Path) || Glob.match(FileName);
  });
}

// These read the path and the kind from the index only if they are restricted.
bool Filter::matchesFile(const IndexSnapshot &Snapshot,
                         index::FileIdx File) const {
  return Patterns.empty() || matchesPath(Snapshot.getReader().getPath(File));
}

bool Filter::matchesRoleAndKind(const IndexSnapshot &Snapshot,
                                const Occurrence &Ref) const {
  if (Roles && !(Ref.getPublicRoles() & Roles))
    return false;
  return Kinds.none() ||
         Kinds.test(std::to_underlying(getSymbolKind(Snapshot, Ref.Target)));
}

} // namespace xref::query
