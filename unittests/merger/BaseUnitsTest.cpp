//===- BaseUnitsTest.cpp - Test which base units a new shard replaces -----===//

#include "merger/select/BaseUnits.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

namespace xref::merger::select {
namespace {

using context::ChunkId;
using context::Unit;

struct UnitSpec {
  std::vector<std::string> OutputPaths;
  std::string SourcePath = "a.c", Target = "x86_64";
  uint64_t Digest = 0;
  std::vector<ChunkId> Chunks;
  bool IsStale = false;
};

struct TestCase {
  const char *Description;
  std::vector<UnitSpec> BaseUnits, NewUnits;
  /// For each remaining base unit, its output paths joined by commas.
  std::vector<std::string> ExpectedOutputs;
};

const TestCase TestCases[] = {
    {"same output", {{{"a.o"}}}, {{{"a.o"}}}, {}},
    {"no new unit", {{{"a.o"}}}, {}, {"a.o"}},
    {"another source file", {{{"a.o"}}}, {{{"a.o"}, "b.c"}}, {"a.o"}},
    {"neither has an output", {UnitSpec()}, {UnitSpec()}, {}},
    {"another configuration", {{{"one.o"}}}, {{{"two.o"}}}, {"one.o"}},
    {"one of two configurations",
     {{{"one.o"}}, {{"two.o"}}},
     {{{"two.o"}}},
     {"one.o"}},
    {"one of a unit's outputs",
     {{{"one.o", "three.o", "two.o"}}},
     {{{"two.o"}}},
     {"one.o,three.o"}},
    {"renamed build directory", {{{"old/a.o"}}}, {{{"new/a.o"}}}, {}},
    {"added build directory", {{{"a.o"}}}, {{{"build/a.o"}}}, {}},
    {"another subdirectory",
     {{{"build/x/a.o"}}},
     {{{"build/y/a.o"}}},
     {"build/x/a.o"}},
    {"an exact match is assigned first",
     {{{"debug/a.o"}}, {{"release/a.o"}}, {{"other.o"}}},
     {{{"new/a.o"}}, {{"debug/a.o"}}},
     {"other.o"}},
    {"up to date for another target",
     {{.OutputPaths = {"a.o"}, .Target = "arm"}},
     {{{"a.o"}}},
     {"a.o"}},
    {"stale for another target",
     {{.OutputPaths = {"a.o"}, .Target = "arm", .IsStale = true}},
     {{{"a.o"}}},
     {}},
    {"one new unit replaces one stale unit",
     {{.OutputPaths = {"one.o"}, .IsStale = true},
      {.OutputPaths = {"two.o"}, .IsStale = true}},
     {{{"three.o"}}},
     {"two.o"}},
    {"an equal digest is preferred",
     {{.OutputPaths = {"x/a.o"}, .Digest = 1},
      {.OutputPaths = {"y/a.o"}, .Digest = 2}},
     {{.OutputPaths = {"z/a.o"}, .Digest = 2}},
     {"x/a.o"}},
    {"more shared chunks are preferred",
     {{.OutputPaths = {"x/a.o"}, .Chunks = {ChunkId{1}, ChunkId{2}}},
      {.OutputPaths = {"y/a.o"}, .Chunks = {ChunkId{1}, ChunkId{3}}}},
     {{.OutputPaths = {"z/a.o"}, .Chunks = {ChunkId{1}, ChunkId{3}}}},
     {"x/a.o"}},
};

std::vector<Unit> makeUnits(const std::vector<UnitSpec> &Specs,
                            context::LinkContext &Ctx) {
  std::vector<Unit> Units;
  Units.reserve(Specs.size());
  for (const UnitSpec &Spec : Specs)
    Units.push_back({.SourceFile = Ctx.addFileVersion(
                         context::FileVersion::create(Spec.SourcePath, 0)),
                     .Digest = Spec.Digest,
                     .Target = Spec.Target,
                     .OutputPaths = Spec.OutputPaths,
                     .Chunks = Spec.Chunks,
                     .IsVerifiedCurrent = !Spec.IsStale});
  return Units;
}

TEST(BaseUnits, RemovesSupersededUnits) {
  for (const TestCase &Case : TestCases) {
    SCOPED_TRACE(Case.Description);
    context::LinkContext Ctx;
    std::vector<Unit> BaseUnits = makeUnits(Case.BaseUnits, Ctx);
    removeSupersededUnits(Ctx, BaseUnits, makeUnits(Case.NewUnits, Ctx),
                          [](const Unit &TU) { return !TU.IsVerifiedCurrent; });
    std::vector<std::string> ActualOutputs;
    ActualOutputs.reserve(BaseUnits.size());
    for (const Unit &TU : BaseUnits)
      ActualOutputs.push_back(llvm::join(TU.OutputPaths, ","));
    EXPECT_EQ(ActualOutputs, Case.ExpectedOutputs);
  }
}

} // namespace
} // namespace xref::merger::select
