//===- GitHistory.cpp - Read the git history of indexed files -------------===//

#include "viewer/history/GitHistory.h"

#include "format/index/TextBlocks.h"
#include "support/Error.h"
#include "support/Subprocess.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <cassert>
#include <chrono>

using llvm::StringRef;

namespace xref::history {

using index::FileIdx;
using query::IndexSnapshot;

namespace {

constexpr std::chrono::seconds GitTimeout(60);

llvm::Error makeNoRepositoryError(const llvm::Twine &Cause) {
  return support::makeError("history needs the project's git repository, but " +
                            Cause);
}

/// Returns an error if git cannot start or times out, but not if it exits with
/// a nonzero status.
llvm::Expected<support::ProcessResult>
runGitProcess(StringRef SourceRoot, llvm::ArrayRef<std::string> Arguments,
              StringRef StandardInput = "") {
  std::vector<std::string> Command{"git", "-C", SourceRoot.str(),
                                   "--literal-pathspecs"};
  llvm::append_range(Command, Arguments);
  llvm::Expected<support::ProcessResult> Process = support::runProcess(
      Command, {.StandardInput = StandardInput, .Timeout = GitTimeout});
  if (!Process)
    return makeNoRepositoryError("xref " + llvm::toString(Process.takeError()));
  if (Process->HasTimedOut)
    return support::makeError("git took more than " +
                              llvm::Twine(GitTimeout.count()) + " seconds");
  return Process;
}

std::string formatGitFailure(const support::ProcessResult &Process) {
  return ("git failed: " + StringRef(Process.ErrorOutput).split('\n').first)
      .str();
}

/// Returns the standard output of a successful git command.
llvm::Expected<std::string> runGit(const IndexSnapshot &Snapshot,
                                   llvm::ArrayRef<std::string> Arguments,
                                   StringRef StandardInput = "") {
  if (Snapshot.getRoot().empty())
    return makeNoRepositoryError("the source tree is not on this machine; pass "
                                 "its directory with --root");
  llvm::Expected<support::ProcessResult> Process =
      runGitProcess(Snapshot.getRoot(), Arguments, StandardInput);
  if (!Process)
    return Process.takeError();
  if (Process->IsSuccess)
    return std::move(Process->Output);

  // Without arguments, rev-parse fails only if there is no usable repository.
  llvm::Expected<support::ProcessResult> RepositoryProbe =
      runGitProcess(Snapshot.getRoot(), {"rev-parse"});
  if (!RepositoryProbe)
    return RepositoryProbe.takeError();
  if (!RepositoryProbe->IsSuccess)
    return makeNoRepositoryError(formatGitFailure(*RepositoryProbe));
  return support::makeError(formatGitFailure(*Process));
}

/// Returns the path of \p File, or an error if it could name a file outside the
/// source root.
llvm::Expected<std::string> getValidatedPath(const IndexSnapshot &Snapshot,
                                             FileIdx File) {
  const StringRef Path = Snapshot.getReader().getPath(File);
  if (Path.starts_with("/") || Path.contains('\0') ||
      llvm::is_contained(llvm::split(Path, '/'), ".."))
    return support::makeError(Path +
                              " has no history: it is outside the project");
  return Path.str();
}

/// Rejects a \p Revision that git could interpret as an option, a range or a
/// path.
llvm::Error validateRevision(StringRef Revision) {
  const auto IsRevisionByte = [](char Byte) {
    return llvm::isAlnum(Byte) || StringRef("._-/~^").contains(Byte);
  };
  if (!Revision.empty() && llvm::isAlnum(Revision.front()) &&
      !Revision.contains("..") && llvm::all_of(Revision, IsRevisionByte))
    return llvm::Error::success();
  return support::makeError(
      "'" + Revision + "' is not a revision; give a commit, a branch or a tag");
}

/// Parses the output of `git blame --porcelain`. Each source line has a header
/// that begins with the commit id, "KEY VALUE" lines if the commit has not
/// appeared before, and then the line's text after a tab.
Blame parseBlame(StringRef Output) {
  Blame Result;
  llvm::StringMap<uint32_t> CommitIndexById;
  bool IsHeader = true;
  for (const StringRef Line : llvm::split(Output.rtrim('\n'), '\n')) {
    const auto [Key, Value] = Line.split(' ');
    if (IsHeader) {
      const auto [It, IsNew] =
          CommitIndexById.try_emplace(Key, Result.Commits.size());
      const bool IsCommitted = !Key.ltrim('0').empty();
      if (IsNew)
        Result.Commits.push_back({.Id = IsCommitted ? Key.str() : ""});
      Result.LineCommitIndexes.push_back(It->second);
    }
    IsHeader = Line.starts_with("\t");

    assert(!Result.LineCommitIndexes.empty() && "the first line is a header");
    Commit &LineCommit = Result.Commits[Result.LineCommitIndexes.back()];
    if (Key == "author")
      LineCommit.Author = Value;
    else if (Key == "author-time")
      llvm::to_integer(Value, LineCommit.AuthorTime);
    else if (Key == "summary")
      LineCommit.Subject = Value;
  }
  return Result;
}

} // namespace

llvm::Expected<std::vector<Commit>>
readFileHistory(const IndexSnapshot &Snapshot, FileIdx File, size_t SkipCount,
                size_t MaxCount) {
  llvm::Expected<std::string> Path = getValidatedPath(Snapshot, File);
  if (!Path)
    return Path.takeError();
  llvm::Expected<std::string> Log =
      runGit(Snapshot,
             {"log", "-z", "--no-show-signature", "--format=%H%n%aN%n%at%n%s",
              "--skip=" + std::to_string(SkipCount),
              "--max-count=" + std::to_string(MaxCount), "--", *Path});
  if (!Log)
    return Log.takeError();
  std::vector<Commit> Commits;
  for (const StringRef Record : llvm::split(*Log, '\0')) {
    llvm::SmallVector<StringRef, 4> Fields;
    Record.split(Fields, '\n');
    int64_t AuthorTime = 0;
    if (Fields.size() == 4 && llvm::to_integer(Fields[2], AuthorTime))
      Commits.push_back({.Id = Fields[0].str(),
                         .Author = Fields[1].str(),
                         .Subject = Fields[3].str(),
                         .AuthorTime = AuthorTime});
  }
  return Commits;
}

llvm::Expected<Blame> readFileBlame(const IndexSnapshot &Snapshot,
                                    FileIdx File) {
  llvm::Expected<std::string> Path = getValidatedPath(Snapshot, File);
  if (!Path)
    return Path.takeError();
  llvm::Expected<std::string> Output = runGit(
      Snapshot,
      {"blame", "--porcelain", "--no-textconv", "--contents=-", "--", *Path},
      index::readText(Snapshot.getReader(), File));
  if (!Output)
    return Output.takeError();
  return parseBlame(*Output);
}

llvm::Expected<std::string> readFileAtRevision(const IndexSnapshot &Snapshot,
                                               FileIdx File,
                                               StringRef Revision) {
  llvm::Expected<std::string> Path = getValidatedPath(Snapshot, File);
  if (!Path)
    return Path.takeError();
  if (llvm::Error Err = validateRevision(Revision))
    return Err;
  return runGit(Snapshot, {"cat-file", "blob", Revision.str() + ":./" + *Path});
}

llvm::Expected<std::string> readFileDiff(const IndexSnapshot &Snapshot,
                                         FileIdx File, StringRef OldRevision,
                                         StringRef NewRevision) {
  llvm::Expected<std::string> Path = getValidatedPath(Snapshot, File);
  if (!Path)
    return Path.takeError();
  llvm::SmallVector<StringRef, 2> Revisions;
  if (!OldRevision.empty())
    Revisions.push_back(OldRevision);
  Revisions.push_back(NewRevision);

  std::vector<std::string> Arguments{"diff-tree", "--patch", "--root", "-m",
                                     "--no-commit-id"};
  for (const StringRef Revision : Revisions) {
    if (llvm::Error Err = validateRevision(Revision))
      return Err;
    // Without the suffix, the id of a blob could disclose a file that is not
    // indexed.
    Arguments.push_back(Revision.str() + "^{commit}");
  }
  Arguments.insert(Arguments.end(), {"--", *Path});
  return runGit(Snapshot, Arguments);
}

llvm::Error forEachCommit(const IndexSnapshot &Snapshot, StringRef Substring,
                          CommitVisitor VisitCommit) {
  llvm::Expected<std::string> Log = runGit(
      Snapshot,
      {"log", "-z", "--no-show-signature", "--format=%x00%x00%B", "--name-only",
       "--no-renames", "--relative", "--fixed-strings", "--regexp-ignore-case",
       "--grep=" + Substring.split('\0').first.str(), "--", "."});
  if (!Log)
    return Log.takeError();
  // A record is two NULs, then the message and each path, terminated by NUL.
  for (const StringRef Record : llvm::split(*Log, StringRef("\0\0", 2))) {
    const auto [Message, PathList] = Record.ltrim('\0').split('\0');
    llvm::SmallVector<StringRef> ChangedPaths;
    PathList.ltrim('\n').split(ChangedPaths, '\0', /*MaxSplit=*/-1,
                               /*KeepEmpty=*/false);
    VisitCommit(Message, ChangedPaths);
  }
  return llvm::Error::success();
}

} // namespace xref::history
