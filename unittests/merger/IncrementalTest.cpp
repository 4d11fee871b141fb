//===- IncrementalTest.cpp - Compare each kind of merge with a full one ---===//
// Generates random histories of a small project. After each commit, an update,
// a merge with --base and a join must write the same bytes as a full merge.

#include "support/InputFile.h"
#include "support/Subprocess.h"
#include "unittests/ScopedWorkingDirectory.h"
#include "unittests/merger/TestFiles.h"

#include "llvm/Support/Compiler.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/Configuration.h>

#include <cstdlib>
#include <filesystem>
#include <format>
#include <map>
#include <sstream>

namespace fs = std::filesystem;

namespace xref::merger {
namespace {

// A history runs xref over 100 times, and ASan adds up to 0.25 s to each run.
constexpr int HistoryCount = LLVM_ADDRESS_SANITIZER_BUILD ? 2 : 30;
constexpr int CommitsPerHistory = 7;

using TextByPath = std::map<std::string, std::string>;

struct Commit {
  TextByPath Headers, Sources;
  /// The value of -DMODE for each source file.
  std::map<std::string, int> ModeBySource;
  /// Selects the source file outside the build that a database lists.
  int ListedSourceIndex = 0;
  /// Selects the source file outside the build whose object has no shard.
  int UnindexedSourceIndex = 0;
};

/// Returns a random integer in [0, \p Limit).
int pickInteger(int Limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, Limit));
}

bool pickBoolean() { return pickInteger(2) != 0; }

/// Replaces each '@' with one of three digits, so that files share many names,
/// and sometimes shifts the text by a line.
std::string randomizeText(std::string Text) {
  for (char &Character : Text)
    if (Character == '@')
      Character = static_cast<char>('0' + pickInteger(3));
  return std::string(pickInteger(2), '\n') + Text;
}

std::string generateHeader(const std::string &Name) {
  if (Name == "macros.h")
    return randomizeText(
        "#define CALL(x) ({ int t@ = 0; api@(x) + total; })\n"
        "#define UNUSED@\n"
        "#define DECLARE_OLD(why) [[deprecated(why)]] int old@();\n");
  return randomizeText(
      "#include \"macros.h\"\n"
      "#include \"calls.h\"\n"
      "int api0(int), api1(int), api2(int);\n"
      "struct Hidden;\n"
      "[[deprecated(\"@\")]] int older@([[deprecated]] int parameter);\n"
      "#if MODE == @\n"
      "template <class T> int get(T t) { return t.key; }\n"
      "#else\n"
      "template <class T> int get(T t) { return t.key + api@(0); }\n"
      "#endif\n");
}

/// The macros reference symbols that depend on the expanding source file, but
/// never its locals. The structs fill many blocks of the symbol table, and have
/// members with long names.
std::string makeCallsHeader() {
  std::string Text = "int choose(int), choose(char), optional();\n"
                     "#define CHOOSE(x) choose(x)\n"
                     "#define OPTIONAL() optional()\n";
  for (int I = 0; I < 200; ++I) {
    const std::string Name =
        static_cast<char>('a' + I % 26) + std::to_string(I);
    Text += std::format("struct {0} {{ int {0}{1}_; }};\n", Name,
                        std::string(I % 70, 'x'));
  }
  return Text;
}

std::string generateSource() {
  const char *const Expressions[] = {"0", "CHOOSE(1)", "CHOOSE(1)",
                                     "CHOOSE('1')", "CHOOSE(1) + OPTIONAL()"};
  const char Initial = static_cast<char>('a' + pickInteger(26));
  const std::string NameSuffix(pickInteger(40), 'y');
  const char *Keyword = pickBoolean() ? "struct" : "class";
  const char *Expression = Expressions[pickInteger(std::size(Expressions))];
  return randomizeText(
      std::format("#include \"api.h\"\n"
                  "{} Hidden {{ public: int key, extra@; }};\n"
                  "static int helper@(int total) {{ return CALL(total); }}\n"
                  "DECLARE_OLD(\"@\")\n"
                  "int entry@() {{ return get(Hidden()) + api@(1); }}\n"
                  "struct {}@_{} {{ int inner() {{ return {}; }} }};\n",
                  Keyword, Initial, NameSuffix, Expression));
}

std::string pickSourcePath() {
  const char *Directory = pickBoolean() ? "src" : "lib";
  return std::format("{}/unit{}.cc", Directory, pickInteger(3));
}

/// Returns the last commit of \p History with one edit, or reverts to an
/// earlier commit.
Commit generateNextCommit(const std::vector<Commit> &History) {
  Commit NextCommit = History.back();
  TextByPath &Sources = NextCommit.Sources;
  const std::string SourcePath =
      std::next(Sources.begin(), pickInteger(Sources.size()))->first;
  const std::string HeaderPath = pickBoolean() ? "api.h" : "macros.h";
  if (pickBoolean())
    NextCommit.ListedSourceIndex = pickInteger(3);
  if (pickBoolean())
    NextCommit.UnindexedSourceIndex = pickInteger(3);
  switch (pickInteger(10)) {
  case 0:
  case 1: // Add or overwrite a source file.
    Sources[pickSourcePath()] = generateSource();
    break;
  case 2: // Delete one.
    if (Sources.size() > 1)
      Sources.erase(SourcePath);
    break;
  case 3: { // Rename one.
    const std::string Text = Sources.extract(SourcePath).mapped();
    Sources[pickSourcePath()] = Text;
    break;
  }
  case 4:
    NextCommit.Headers[HeaderPath] = generateHeader(HeaderPath);
    break;
  case 5:
    NextCommit.ModeBySource[SourcePath] = pickInteger(3);
    break;
  case 6:
    Sources[SourcePath] = generateSource();
    break;
  case 7: // Change only the offsets.
    Sources[SourcePath].insert(0, "\n");
    break;
  case 8: // Change every source file.
    for (auto &[Path, Text] : Sources) {
      if (pickBoolean())
        Text = generateSource();
      else
        Text += '\n';
    }
    break;
  default:
    return History[pickInteger(History.size())];
  }
  return NextCommit;
}

/// Requires success, and returns standard output and standard error.
std::string runCommand(const std::string &Directory,
                       const std::vector<std::string> &Arguments) {
  llvm::Expected<support::ProcessResult> Result = support::runProcess(
      Arguments, {.WorkingDirectory = Directory, .MergesErrorOutput = true});
  if (!Result)
    RC_FAIL(llvm::toString(Result.takeError()));
  RC_LOG() << Arguments[0] << ' ' << Arguments[1] << ": "
           << Result->Output.substr(0, 300);
  RC_ASSERT(Result->IsSuccess);
  return Result->Output;
}

/// Returns whether the file was written.
bool writeFileIfChanged(const fs::path &Path, const std::string &Text) {
  if (support::readSourceFile(Path) == Text)
    return false;
  unittest::writeTestFile(Path, Text);
  return true;
}

/// Gives every file the same old mtime, as restoring a CI cache does.
void checkOutCommit(const fs::path &Directory, const Commit &Revision) {
  for (const char *Subdirectory : {"src", "lib", "build"}) {
    fs::create_directories(Directory / Subdirectory);
    for (const auto &Entry : fs::directory_iterator(Directory / Subdirectory))
      if (Entry.path().extension() == ".cc" &&
          !Revision.Sources.contains(Subdirectory / Entry.path().filename()))
        fs::remove(Entry);
  }
  for (const TextByPath *Files : {&Revision.Headers, &Revision.Sources})
    for (const auto &[Path, Text] : *Files)
      if (writeFileIfChanged(Directory / Path, Text))
        fs::last_write_time(Directory / Path, fs::file_time_type());
}

/// Returns "build/srcunit0.cc.o" for "src/unit0.cc".
std::string getObjectPath(std::string SourcePath) {
  std::erase(SourcePath, '/');
  return "build/" + SourcePath + ".o";
}

/// Updates the build in work/ from \p OldCommit to \p NewCommit, and returns
/// the objects that were compiled.
std::vector<std::string> updateBuild(Commit OldCommit, Commit NewCommit) {
  checkOutCommit("work", NewCommit);
  for (const auto &[SourcePath, Text] : OldCommit.Sources)
    if (!NewCommit.Sources.contains(SourcePath))
      for (const char *Suffix : {"", ".xref"})
        fs::remove("work/" + getObjectPath(SourcePath) + Suffix);

  const char *PluginPath = std::getenv("XREF_PLUGIN");
  RC_ASSERT(PluginPath != nullptr);
  std::vector<std::string> ObjectPaths;
  for (const auto &[SourcePath, Text] : NewCommit.Sources) {
    const int Mode = NewCommit.ModeBySource[SourcePath];
    if (OldCommit.Headers == NewCommit.Headers &&
        OldCommit.Sources[SourcePath] == Text &&
        OldCommit.ModeBySource[SourcePath] == Mode)
      continue;
    ObjectPaths.push_back(getObjectPath(SourcePath));
    runCommand("work", {"clang++-22", std::format("-fplugin={}", PluginPath),
                        std::format("-DMODE={}", Mode), "-I.", "-c", SourcePath,
                        "-o", ObjectPaths.back()});
  }
  return ObjectPaths;
}

void expectEqualToFullIndex(const std::string &IndexPath) {
  // Comparing the dumps first gives a readable failure.
  RC_ASSERT(runCommand(".", {"xref", "dump", IndexPath}) ==
            runCommand(".", {"xref", "dump", "full.idx"}));
  RC_ASSERT(support::readSourceFile(IndexPath) ==
            support::readSourceFile("full.idx"));
}

/// Merges only the new shards in an empty checkout, as a CI runner does.
void checkMergeWithBase(const Commit &Revision,
                        const std::vector<std::string> &RebuiltObjects) {
  fs::remove_all("runner");
  checkOutCommit("runner", Revision);
  for (const std::string &ObjectPath : RebuiltObjects)
    fs::copy("work/" + ObjectPath + ".xref", "runner/build");
  std::vector<std::string> Arguments{"xref", "merge", "--strict", "build"};
  if (fs::exists("base.idx"))
    Arguments.emplace_back("--base=../base.idx");
  runCommand("runner", Arguments);
  fs::rename("runner/xref.idx", "base.idx");
  expectEqualToFullIndex("base.idx");
}

void checkJoin(const Commit &Revision) {
  std::vector<std::string> Arguments{"xref", "merge", "-o", "joined.idx"};
  for (const auto &[SourcePath, Text] : Revision.Sources) {
    Arguments.push_back(std::format("part{}.idx", Arguments.size()));
    runCommand("work", {"xref", "merge", getObjectPath(SourcePath), "-o",
                        "../" + Arguments.back()});
  }
  runCommand(".", Arguments);
  expectEqualToFullIndex("joined.idx");
}

/// Checks what an update caches of databases and of objects without shards.
void checkUpdateWithMissingShards(const Commit &Revision) {
  for (const char *Name : {"0.c", "1.c", "2.c"})
    writeFileIfChanged(fs::path("work/other") / Name, "int other;\n");
  const std::string ListedSource =
      std::format("{}.c", Revision.ListedSourceIndex);
  writeFileIfChanged("work/other/compile_commands.json",
                     R"([{"directory": ".", "command": "cc -c", "file": ")" +
                         ListedSource + "\"}]");
  const std::string Stem =
      std::format("unindexed{}", Revision.UnindexedSourceIndex);
  if (!fs::exists(Stem + ".o")) {
    writeFileIfChanged(Stem + ".c", "int unindexed;\n");
    runCommand(".", {"clang-22", "-c", Stem + ".c"});
  }
  writeFileIfChanged("work/other/unindexed.o",
                     *support::readSourceFile(Stem + ".o"));

  fs::remove("full.idx");
  for (const char *IndexPath : {"../full.idx", "incomplete.idx"}) {
    const std::string Output = runCommand(
        "work", {"xref", "merge", "build", "other", "-o", IndexPath});
    RC_ASSERT(Output.contains(Stem + ".c) has no shard"));
    RC_ASSERT(Output.contains(ListedSource + " is in compile_commands.json"));
  }
  expectEqualToFullIndex("work/incomplete.idx");
}

void checkRandomHistory() {
  const unittest::ScopedWorkingDirectory TempDirectory;
  std::vector<Commit> History{
      {.Headers = {{"api.h", generateHeader("api.h")},
                   {"calls.h", makeCallsHeader()},
                   {"macros.h", generateHeader("macros.h")}},
       .Sources = {{"src/unit0.cc", generateSource()},
                   {"lib/unit0.cc", generateSource()}}}};
  for (int I = 0; I < CommitsPerHistory; ++I) {
    const Commit &Revision = History.back();
    const std::vector<std::string> RebuiltObjects =
        updateBuild(I == 0 ? Commit() : History[I - 1], Revision);
    fs::remove("full.idx");
    runCommand("work",
               {"xref", "merge", "--strict", "build", "-o", "../full.idx"});
    runCommand("work", {"xref", "merge", "--strict", "build"});
    expectEqualToFullIndex("work/xref.idx");
    checkMergeWithBase(Revision, RebuiltObjects);
    checkJoin(Revision);
    checkUpdateWithMissingShards(Revision);
    History.push_back(generateNextCommit(History));
  }
}

TEST(Incremental, EqualsFullMerge) {
  // The seed comes from RC_PARAMS, which lit sets from XREF_TEST_SEED. Only the
  // detail namespace lets a test override the number of cases.
  rc::detail::TestParams Parameters = rc::detail::configuration().testParams;
  Parameters.maxSuccess = HistoryCount;
  const rc::detail::TestMetadata Metadata{.id = "Incremental/EqualsFullMerge"};
  const rc::detail::TestResult Result =
      rc::detail::checkTestable(&checkRandomHistory, Metadata, Parameters);
  std::ostringstream Report;
  rc::detail::printResultMessage(Result, Report);
  EXPECT_TRUE(Result.is<rc::detail::SuccessResult>())
      << "seed " << Parameters.seed << ": " << Report.str();
}

} // namespace
} // namespace xref::merger
