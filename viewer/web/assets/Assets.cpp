//===- Assets.cpp - The style sheet, script and icon that pages load ------===//
// ccache:disable, because some versions of ccache do not hash embedded files.

#include "viewer/web/assets/Assets.h"

#include "support/Hash.h"

#include "llvm/ADT/StringExtras.h"

#include <cstdint>

// #embed is an extension in C++23.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wc23-extensions"
#else
#pragma GCC diagnostic ignored "-Wc++26-extensions"
#endif

namespace xref::web::assets {

// clang-format off
static constexpr uint8_t StyleSheet[] = {
#embed "layout.css" suffix(,)
#embed "code.css" suffix(,)
#embed "results.css"
};

// common.js is first because the other scripts use its declarations.
static constexpr uint8_t Script[] = {
#embed "common.js" suffix(,)
#embed "symbols.js" suffix(,)
#embed "source.js" suffix(,)
#embed "search.js" suffix(,)
#embed "tree.js"
};

static constexpr uint8_t Icon[] = {
#embed "icon.svg"
};
// clang-format on

llvm::ArrayRef<Asset> getAssets() {
  static const Asset Assets[] = {
      {"xref.css", "text/css; charset=utf-8",
       llvm::toStringRef(llvm::ArrayRef(StyleSheet))},
      {"xref.js", "text/javascript; charset=utf-8",
       llvm::toStringRef(llvm::ArrayRef(Script))},
      {"icon.svg", "image/svg+xml", llvm::toStringRef(llvm::ArrayRef(Icon))}};
  return Assets;
}

static std::string hashAssets() {
  std::string Contents;
  for (const Asset &File : getAssets())
    Contents += File.Contents;
  return llvm::utohexstr(static_cast<uint32_t>(support::hashBytes(Contents)));
}

const std::string &getAssetsVersion() {
  static const std::string Version = hashAssets();
  return Version;
}

} // namespace xref::web::assets
