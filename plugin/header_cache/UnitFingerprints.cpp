//===- UnitFingerprints.cpp - Hash the configuration of a compile ---------===//

#include "plugin/header_cache/UnitFingerprints.h"

#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"

#include <dlfcn.h>

using namespace clang;

namespace xref::plugin::header_cache {
namespace {

uint64_t hashLangOptions(const LangOptions &LangOpts) {
  const uint32_t Values[] = {
#define LANGOPT(Name, ...) static_cast<uint32_t>(LangOpts.Name),
#define ENUM_LANGOPT(Name, ...) static_cast<uint32_t>(LangOpts.get##Name()),
#include "clang/Basic/LangOptions.def"
  };
  uint64_t Hash = support::hashBytes(
      {reinterpret_cast<const char *>(Values), sizeof Values});
  for (const std::string &Name : LangOpts.NoBuiltinFuncs)
    Hash = model::hashCombine(Hash, Name);
  for (const auto &[Prefix, Replacement] : LangOpts.MacroPrefixMap)
    Hash = model::hashCombine(model::hashCombine(Hash, Prefix), Replacement);
  return Hash;
}

} // namespace

std::optional<uint64_t> computeConfigHash(CompilerInstance &Compiler) {
  const LangOptions &LangOpts = Compiler.getLangOpts();
  // The loader defines this symbol.
  const auto *PluginHash =
      static_cast<const char *>(dlsym(RTLD_DEFAULT, "XrefPluginHash"));
  // The fingerprints model only plain C that is parsed in this unit.
  if (!PluginHash || LangOpts.CPlusPlus || LangOpts.ObjC || LangOpts.OpenCL ||
      LangOpts.OpenMP || LangOpts.Modules ||
      !Compiler.getPreprocessorOpts().ImplicitPCHInclude.empty())
    return std::nullopt;
  const TargetOptions &Target = Compiler.getTarget().getTargetOpts();
  uint64_t Hash =
      model::hashCombine(hashLangOptions(LangOpts), getClangFullVersion());
  for (const StringRef Value : {StringRef(PluginHash), StringRef(Target.Triple),
                                StringRef(Target.CPU), StringRef(Target.ABI)})
    Hash = model::hashCombine(Hash, Value);
  for (const std::string &Feature : Target.FeaturesAsWritten)
    Hash = model::hashCombine(Hash, Feature);
  return Hash;
}

} // namespace xref::plugin::header_cache
