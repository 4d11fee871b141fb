//===- Assets.h - The style sheet, script and icon that pages load --------===//

#ifndef XREF_VIEWER_WEB_ASSETS_ASSETS_H
#define XREF_VIEWER_WEB_ASSETS_ASSETS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace xref::web::assets {

struct Asset {
  llvm::StringRef Name, ContentType, Contents;
};

llvm::ArrayRef<Asset> getAssets();

/// Returns a hash of all assets, which URLs carry to invalidate browser caches.
const std::string &getAssetsVersion();

} // namespace xref::web::assets

#endif
