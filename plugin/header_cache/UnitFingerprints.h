//===- UnitFingerprints.h - The hashes that are computed during the parse -===//

#ifndef XREF_PLUGIN_HEADER_CACHE_UNITFINGERPRINTS_H
#define XREF_PLUGIN_HEADER_CACHE_UNITFINGERPRINTS_H

#include "plugin/header_cache/DeclFingerprints.h"
#include "plugin/header_cache/PreprocessorFingerprints.h"

#include <optional>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace xref::plugin::header_cache {

/// Hashes the plugin, the compiler, the language options and the target.
/// Returns nullopt if headers cannot be skipped in this configuration.
std::optional<uint64_t> computeConfigHash(clang::CompilerInstance &Compiler);

struct UnitFingerprints {
  UnitFingerprints(uint64_t ConfigHash, clang::Preprocessor &PP,
                   source::FileTable &Files,
                   source::LocationResolver &Locations)
      : ConfigHash(ConfigHash), PPFingerprints(PP, Files, Locations),
        Decls(PP, Files, Locations, PPFingerprints) {}

  uint64_t ConfigHash;
  PreprocessorFingerprints PPFingerprints;
  DeclFingerprints Decls;
};

} // namespace xref::plugin::header_cache

#endif
