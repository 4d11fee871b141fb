//===- HeaderSkipper.cpp - Connect the fingerprints to the header cache ---===//

#include "plugin/header_cache/HeaderSkipper.h"

#include "plugin/header_cache/HeaderCache.h"
#include "plugin/header_cache/UnitFingerprints.h"

#include "clang/Frontend/CompilerInstance.h"

#include <cassert>
#include <optional>

namespace xref::plugin::header_cache {
namespace {

class HeaderSkipperImpl final : public HeaderSkipper {
public:
  HeaderSkipperImpl(uint64_t ConfigHash, clang::Preprocessor &PP,
                    source::FileTable &Files,
                    source::LocationResolver &Locations)
      : Fingerprints(ConfigHash, PP, Files, Locations) {}

  observer::PreprocessorObserver &getPreprocessorObserver() override {
    return Fingerprints.PPFingerprints;
  }

  void onTopLevelDeclEnd() override { Fingerprints.Decls.onTopLevelDeclEnd(); }

  void addTopLevelDecl(const clang::Decl *D, model::FileIdx File) override {
    Fingerprints.Decls.addTopLevelDecl(D, File);
  }

  void recordHeaders(const RecorderComponents &Components,
                     FileIndexer IndexFile) override {
    assert(!Cache && "recordHeaders() is called once");
    Fingerprints.Decls.finalizeFingerprints(
        Components.SymbolIds.getASTContext());
    Cache.emplace(Fingerprints, Components);
    for (const model::FileIdx Header : Components.Files.getIndexedHeaders())
      Cache->recordHeader(Header, IndexFile);
  }

  void finalizeSkippedHeaders() override {
    if (Cache)
      Cache->finalizeSkippedHeaders();
    Cache.reset();
  }

private:
  UnitFingerprints Fingerprints;
  std::optional<HeaderCache> Cache;
};

} // namespace

std::unique_ptr<HeaderSkipper>
createHeaderSkipper(clang::CompilerInstance &Compiler, source::FileTable &Files,
                    source::LocationResolver &Locations) {
  const std::optional<uint64_t> ConfigHash = computeConfigHash(Compiler);
  if (!ConfigHash)
    return nullptr;
  return std::make_unique<HeaderSkipperImpl>(
      *ConfigHash, Compiler.getPreprocessor(), Files, Locations);
}

} // namespace xref::plugin::header_cache
