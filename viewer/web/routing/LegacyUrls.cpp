//===- LegacyUrls.cpp - Redirect the URLs of OpenGrok and llvm-cs ---------===//

#include "viewer/web/routing/LegacyUrls.h"

#include "viewer/api/FileContents.h"
#include "viewer/query/Symbols.h"
#include "viewer/search/Tokenizer.h"
#include "viewer/web/DirectoryListing.h"
#include "viewer/web/Responses.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <functional>

using llvm::StringRef;

namespace xref::web::routing {

using index::FileIdx;
using query::Occurrence;

static bool isIndexedFileOrDirectory(const query::IndexSnapshot &Snapshot,
                                     StringRef UrlPath) {
  return findFileByUrlPath(Snapshot, UrlPath) ||
         (UrlPath.ends_with("/") && !listDirectory(Snapshot, UrlPath).empty());
}

std::optional<Response> redirectOpenGrokProjectUrl(const RequestContext &Ctx) {
  const StringRef UrlPath = Ctx.Resource.split('/').second;
  if (!isIndexedFileOrDirectory(Ctx.Snapshot, UrlPath))
    return std::nullopt;
  return makeRedirect(
      Ctx.Urls.getRouteUrl(Ctx.View + "/" + UrlPath, Ctx.Parameters));
}

/// Finds the occurrence with \p Role that llvm-cs calls \p Token: the word
/// characters of its name, and "-N" if N earlier ones in \p File have the same.
static std::optional<Occurrence> findLlvmCsToken(const RequestContext &Ctx,
                                                 FileIdx File, StringRef Token,
                                                 format::RoleSet Role) {
  const auto [TokenName, Suffix] = Token.split('-');
  size_t SkipCount = 0;
  llvm::to_integer(Suffix, SkipCount, 10);
  const api::FileRefsResult FileRefs = Ctx.Log.takeResult(api::findFileRefs(
      Ctx.Snapshot, {api::makeFileTarget(File), {.ShouldCheckFiles = false}}));
  for (const Occurrence &Ref : FileRefs.Refs) {
    if (!(Ref.Roles & Role))
      continue;
    std::string Name = query::getSymbolName(Ctx.Snapshot, Ref.Target);
    llvm::erase_if(Name, std::not_fn(search::isWordByte));
    if (Name == TokenName && SkipCount-- == 0)
      return Ref;
  }
  return std::nullopt;
}

std::optional<Response> redirectLlvmCsUrl(const RequestContext &Ctx) {
  if (isIndexedFileOrDirectory(Ctx.Snapshot, Ctx.Route))
    return makeRedirect(Ctx.Urls.getRouteUrl("xref/" + Ctx.Route));

  auto [UrlPath, Token] = Ctx.Route.rsplit('/');
  const std::optional<FileIdx> File = findFileByUrlPath(Ctx.Snapshot, UrlPath);
  if (!File)
    return std::nullopt;
  if (Token.consume_front("r")) {
    if (const std::optional<Occurrence> Definition =
            findLlvmCsToken(Ctx, *File, Token, format::role::Definition))
      return makeRedirect(Ctx.Urls.getSymbolUrl(Definition->Target));
  } else if (Token.consume_front("d")) {
    if (const std::optional<Occurrence> Ref =
            findLlvmCsToken(Ctx, *File, Token, format::role::Reference))
      return makeRedirect(Ctx.Urls.getDefinitionsUrl(*File, Ref->Offset));
  }
  return std::nullopt;
}

} // namespace xref::web::routing
