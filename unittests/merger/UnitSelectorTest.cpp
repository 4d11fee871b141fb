//===- UnitSelectorTest.cpp - Test which units are selected and diagnosed -===//

#include "merger/select/UnitSelector.h"

#include "support/Hash.h"
#include "unittests/ScopedWorkingDirectory.h"
#include "unittests/merger/TestFiles.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

namespace xref::merger::select {
namespace {

using context::UnitOrigin;
using index::Diagnostic;
using index::makeDiagnostic;
using enum index::DiagnosticCode;

// Units have read CompiledText from every file. On disk a.c, b.c and a.h still
// have it, edited.c and edited.h do not, and no other source file exists.
constexpr std::string_view CompiledText = "int compiled;\n";

enum class InputKind {
  SidecarShard,
  EmbeddedShard,
  Archive,
  HeuristicShard,
  CorruptShard,
  ObjectWithoutShard,
};

struct InputSpec {
  std::string ObjectPath, SourcePath;
  InputKind Kind = InputKind::SidecarShard;
  /// If not empty, another file that the unit read.
  std::string HeaderPath;
};

struct TestCase {
  const char *Description;
  std::vector<InputSpec> Inputs;
  std::vector<std::string> IgnorePatterns;
  /// If not empty, build/ is a CMake build directory that compiles each STEM.c
  /// to build/CMakeFiles/STEM.o.
  std::vector<std::string> DatabaseStems;
  /// "SOURCE: OUTPUT..." for each selected unit.
  std::vector<std::string> ExpectedUnits;
  std::vector<Diagnostic> ExpectedDiagnostics;
  /// The objects and then the source files.
  std::vector<std::string> ExpectedReindexPaths;
};

const TestCase TestCases[] = {
    {.Description = "current shards",
     .Inputs = {{"a.o", "a.c"},
                {"b.o", "b.c", InputKind::EmbeddedShard, "a.h"}},
     .ExpectedUnits = {"a.c: a.o", "b.c: b.o"}},
    {.Description = "equal digests make one unit",
     .Inputs = {{"one.o", "a.c"}, {"two.o", "a.c"}},
     .ExpectedUnits = {"a.c: one.o two.o"}},
    {.Description = "an edited source file",
     .Inputs = {{"e.o", "edited.c", InputKind::SidecarShard, "edited.h"}},
     .ExpectedUnits = {"edited.c: e.o"},
     .ExpectedDiagnostics = {makeDiagnostic(StaleSidecarShard, "edited.c",
                                            {{"shard", "e.o.xref"},
                                             {"file", "edited.c"},
                                             {"change", "modified"}})},
     .ExpectedReindexPaths = {"e.o"}},
    {.Description = "an edited header",
     .Inputs = {{"a.o", "a.c", InputKind::EmbeddedShard, "edited.h"}},
     .ExpectedUnits = {"a.c: a.o"},
     .ExpectedDiagnostics = {makeDiagnostic(
         StaleEmbeddedShard, "a.c",
         {{"object", "a.o"}, {"file", "edited.h"}, {"change", "modified"}})},
     .ExpectedReindexPaths = {"a.o"}},
    {.Description = "a deleted header",
     .Inputs = {{"a.o", "a.c", InputKind::SidecarShard, "deleted.h"}},
     .ExpectedUnits = {"a.c: a.o"},
     .ExpectedDiagnostics = {makeDiagnostic(StaleSidecarShard, "a.c",
                                            {{"shard", "a.o.xref"},
                                             {"file", "deleted.h"},
                                             {"change", "deleted"}})},
     .ExpectedReindexPaths = {"a.o"}},
    {.Description = "a system header of another machine",
     .Inputs = {{"a.o", "a.c", InputKind::SidecarShard, "/nonexistent/s.h"}},
     .ExpectedUnits = {"a.c: a.o"}},
    {.Description = "a deleted source file",
     .Inputs = {{"d.o", "deleted.c"}},
     .ExpectedDiagnostics = {makeDiagnostic(DeletedSource, "d.o.xref",
                                            {{"source", "deleted.c"}})}},
    {.Description = "an object shadows its copy in an archive",
     .Inputs = {{"a.o", "a.c"},
                {"lib.a", "a.c", InputKind::Archive, "edited.h"}},
     .ExpectedUnits = {"a.c: a.o"}},
    {.Description = "a stale archive is refreshed by source file",
     .Inputs = {{"lib.a", "edited.c", InputKind::Archive}},
     .ExpectedUnits = {"edited.c: lib.a"},
     .ExpectedDiagnostics = {makeDiagnostic(
         StaleEmbeddedShard, "edited.c",
         {{"object", "lib.a"}, {"file", "edited.c"}, {"change", "modified"}})},
     .ExpectedReindexPaths = {"edited.c"}},
    {.Description = "an exact path shadows a heuristic one",
     .Inputs = {{"new.o", "a.c"}, {"old.o", "a.c", InputKind::HeuristicShard}},
     .ExpectedUnits = {"a.c: new.o"},
     .ExpectedDiagnostics = {makeDiagnostic(MovedSource, "old.o.xref",
                                            {{"source", "a.c"}})}},
    {.Description = "a corrupt shard",
     .Inputs = {{"a.o", "a.c", InputKind::CorruptShard}},
     .ExpectedDiagnostics = {makeDiagnostic(
         UnreadableShard, "a.o.xref",
         {{"reason", "is empty"}, {"object", "a.o"}})},
     .ExpectedReindexPaths = {"a.o"}},
    {.Description = "an object without a shard",
     .Inputs = {{"a.o", "a.c", InputKind::ObjectWithoutShard}},
     .ExpectedDiagnostics = {makeDiagnostic(ObjectWithoutShard, "a.o",
                                            {{"source", "a.c"}})},
     .ExpectedReindexPaths = {"a.o"}},
    {.Description = "--ignore matches source files and objects",
     .Inputs = {{"a.o", "a.c"},
                {"e.o", "edited.c"},
                {"tools/b.o", "b.c", InputKind::ObjectWithoutShard}},
     .IgnorePatterns = {"edited.*", "tools/*"},
     .ExpectedUnits = {"a.c: a.o"}},
    {.Description = "a listed object without a shard is reported once",
     .Inputs = {{"build/CMakeFiles/a.o", "a.c", InputKind::ObjectWithoutShard}},
     .DatabaseStems = {"a"},
     .ExpectedDiagnostics = {makeDiagnostic(
         SourceWithoutShard, "a.c", {{"object", "build/CMakeFiles/a.o"}})},
     .ExpectedReindexPaths = {"build/CMakeFiles/a.o"}},
    {.Description = "a listed source file is missing a shard only if it exists",
     .DatabaseStems = {"b", "deleted"},
     .ExpectedDiagnostics = {makeDiagnostic(CommandWithoutShard, "b.c")},
     .ExpectedReindexPaths = {"build/CMakeFiles/b.o"}},
    {.Description = "an object that CMake does not list",
     .Inputs = {{"build/CMakeFiles/a.o", "a.c"},
                {"build/CMakeFiles/b.o", "b.c"}},
     .DatabaseStems = {"a"},
     .ExpectedUnits = {"a.c: build/CMakeFiles/a.o"},
     .ExpectedDiagnostics = {makeDiagnostic(
         ObsoleteObject, "build/CMakeFiles/b.o.xref", {{"source", "b.c"}})}},
};

input::LoadedInput makeInput(const InputSpec &Spec, const std::string &Root,
                             context::LinkContext &Ctx) {
  const std::string ObjectPath = Root + "/" + Spec.ObjectPath;
  const std::string ShardPath = ObjectPath + ".xref";
  input::LoadedInput Input{.Input = {{ObjectPath}, {ShardPath}}};
  if (Spec.Kind == InputKind::CorruptShard) {
    Input.Failure = input::LoadFailure{ShardPath, "is empty"};
    return Input;
  }
  if (Spec.Kind == InputKind::ObjectWithoutShard) {
    Input.UnindexedSource = Spec.SourcePath;
    return Input;
  }
  const auto AddFile = [&](llvm::StringRef Path) {
    return Ctx.addFileVersion(
        context::FileVersion::create(Path, support::hashBytes(CompiledText)));
  };
  const bool IsArchive = Spec.Kind == InputKind::Archive;
  const bool IsEmbedded = IsArchive || Spec.Kind == InputKind::EmbeddedShard;
  context::Unit TU{
      .Origin = IsArchive ? UnitOrigin::Archive : UnitOrigin::Shard,
      .SourceFile = AddFile(Spec.SourcePath),
      .Digest = support::hashBytes(Spec.SourcePath + Spec.HeaderPath),
      .OutputPaths = {Spec.ObjectPath},
      .InputPath = IsEmbedded ? ObjectPath : ShardPath,
      .HasHeuristicPaths = Spec.Kind == InputKind::HeuristicShard};
  TU.UnindexedFiles.push_back(TU.SourceFile);
  if (!Spec.HeaderPath.empty())
    TU.UnindexedFiles.push_back(AddFile(Spec.HeaderPath));
  Input.Units.push_back(std::move(TU));
  return Input;
}

input::CompileCommandSet makeCompileCommands(llvm::ArrayRef<std::string> Stems,
                                             const context::SourceTree &Tree) {
  input::CompileCommandSet Commands;
  if (Stems.empty())
    return Commands;
  unittest::writeTestFile("build/CMakeCache.txt", "");
  // A cached summary stands in for the file.
  input::DatabaseSummary Summary{
      {Tree.getAbsolutePath("build/compile_commands.json")}};
  for (const std::string &Stem : Stems)
    Summary.Commands.push_back(
        {Tree.getAbsolutePath(Stem + ".c"),
         Tree.getAbsolutePath("build/CMakeFiles/" + Stem + ".o")});
  llvm::cantFail(Commands.addDatabase(Summary.Database, Summary, Tree));
  return Commands;
}

std::string formatDiagnostics(llvm::ArrayRef<Diagnostic> Diagnostics) {
  std::string Text;
  for (const Diagnostic &Diag : Diagnostics)
    Text += Diag.formatMessage() + '\n';
  return Text;
}

TEST(UnitSelector, SelectsAndDiagnosesUnits) {
  for (const TestCase &Case : TestCases) {
    SCOPED_TRACE(Case.Description);
    const unittest::ScopedWorkingDirectory Root;
    for (const char *Path : {"a.c", "b.c", "a.h"})
      unittest::writeTestFile(Path, CompiledText);
    for (const char *Path : {"edited.c", "edited.h"})
      unittest::writeTestFile(Path, "int edited;\n");

    context::LinkContext Ctx;
    const context::FileSnapshotMap NoSnapshots;
    context::SourceTree Tree(Root.getPath(), NoSnapshots);
    std::vector<input::LoadedInput> Inputs;
    Inputs.reserve(Case.Inputs.size());
    for (const InputSpec &Spec : Case.Inputs)
      Inputs.push_back(makeInput(Spec, Root.getPath(), Ctx));
    input::StalenessChecker Staleness(Ctx, Tree);
    Staleness.updateFileStates();
    std::vector<llvm::GlobPattern> IgnorePatterns;
    IgnorePatterns.reserve(Case.IgnorePatterns.size());
    for (const std::string &Pattern : Case.IgnorePatterns)
      IgnorePatterns.push_back(
          llvm::cantFail(llvm::GlobPattern::create(Pattern)));
    const input::CompileCommandSet Commands =
        makeCompileCommands(Case.DatabaseStems, Tree);
    const SelectionContext SelectionCtx{Ctx, Tree, Staleness, Commands,
                                        IgnorePatterns};

    const SelectionResult Result =
        selectUnits(SelectionCtx, std::move(Inputs), {});
    std::vector<std::string> ActualUnits, ActualReindexPaths;
    ActualUnits.reserve(Result.Selection.Units.size());
    for (const context::Unit &TU : Result.Selection.Units)
      ActualUnits.push_back(Ctx.getSourcePath(TU).str() + ": " +
                            llvm::join(TU.OutputPaths, " "));
    for (const llvm::StringRef Path : Result.Reindex.ObjectPaths.keys())
      ActualReindexPaths.push_back(SelectionCtx.getDisplayPath(Path));
    for (const llvm::StringRef Path : Result.Reindex.SourcePaths.keys())
      ActualReindexPaths.push_back(Path.str());
    EXPECT_EQ(ActualUnits, Case.ExpectedUnits);
    EXPECT_EQ(formatDiagnostics(Result.Selection.Diagnostics),
              formatDiagnostics(Case.ExpectedDiagnostics));
    EXPECT_EQ(ActualReindexPaths, Case.ExpectedReindexPaths);
  }
}

} // namespace
} // namespace xref::merger::select
