//===- IncrementalState.cpp - What a merge caches for the next one --------===//
//
//   StatCacheHeader, ConfigurationHash, IsComplete
//   input records       count, then each record
//   database summaries  1 before each summary, and 0 after the last
//   file snapshots      up to the checksum
//   checksum            64 bits, over all of the above and FormatVersion

#include "merger/input/IncrementalState.h"

#include "format/index/ByteStream.h"
#include "format/index/SourcePath.h"
#include "support/AtomicFile.h"
#include "support/Hash.h"
#include "support/InputFile.h"
#include "support/OutputFile.h"
#include "support/Parallel.h"
#include "support/Varint.h"

#include "llvm/Support/Endian.h"

using llvm::StringRef;

namespace xref::merger::input {

using index::ByteReader;
using llvm::support::ulittle64_t;
using support::appendVarint;
using support::FileStatus;

/// Increment it when the layout, the way any value is computed, or
/// IndexVersion changes.
static constexpr uint64_t FormatVersion = 3;

static uint64_t computeChecksum(StringRef Bytes) {
  return support::hashPair(support::hashBytes(Bytes), FormatVersion);
}

static void writeInputFile(std::string &Out, StringRef Path,
                           const std::optional<FileStatus> &Status) {
  index::writeString(Out, Path);
  appendVarint(Out, Status.has_value());
  if (Status)
    index::writeFileStatus(Out, *Status);
}

static std::optional<FileStatus> readOptionalStatus(ByteReader &Reader) {
  if (!Reader.readVarint())
    return std::nullopt;
  return index::readFileStatus(Reader);
}

static void writeInputRecord(std::string &Out, const InputRecord &Record,
                             bool IsReusable) {
  for (const InputFile *File :
       {&Record.Input.Object, &Record.Input.SidecarShard})
    writeInputFile(Out, File->Path, File->Status);
  appendVarint(Out, IsReusable);
  appendVarint(Out, Record.UnitDigest.has_value());
  if (Record.UnitDigest)
    appendVarint(Out, *Record.UnitDigest);
  index::writeString(Out, Record.OutputPath);
  index::writeString(Out, Record.BuildDirectory);
  appendVarint(Out, Record.IsEmbedded);
  appendVarint(Out, Record.UnindexedSource.has_value());
  if (Record.UnindexedSource)
    index::writeString(Out, *Record.UnindexedSource);
}

static InputRecord readInputRecord(ByteReader &Reader) {
  InputRecord Record;
  for (InputFile *File : {&Record.Input.Object, &Record.Input.SidecarShard}) {
    File->Path = Reader.readString();
    File->Status = readOptionalStatus(Reader);
  }
  Record.IsReusable = Reader.readVarint();
  if (Reader.readVarint())
    Record.UnitDigest = Reader.readVarint();
  Record.OutputPath = Reader.readString();
  Record.BuildDirectory = Reader.readString();
  Record.IsEmbedded = Reader.readVarint();
  if (Reader.readVarint())
    Record.UnindexedSource = Reader.readString();
  return Record;
}

static void writeDatabaseSummary(std::string &Out,
                                 const DatabaseSummary &Summary) {
  assert(Summary.Database.Status && "a database that was read exists");
  index::writeString(Out, Summary.Database.Path);
  index::writeFileStatus(Out, *Summary.Database.Status);
  appendVarint(Out, Summary.Commands.size());
  for (const DatabaseSummary::CommandPaths &Command : Summary.Commands) {
    index::writeString(Out, Command.SourcePath);
    index::writeString(Out, Command.OutputPath);
  }
}

static DatabaseSummary readDatabaseSummary(ByteReader &Reader) {
  DatabaseSummary Summary;
  Summary.Database.Path = Reader.readString();
  Summary.Database.Status = index::readFileStatus(Reader);
  Summary.Commands.resize(Reader.readCount());
  for (DatabaseSummary::CommandPaths &Command : Summary.Commands) {
    Command.SourcePath = Reader.readString();
    Command.OutputPath = Reader.readString();
  }
  return Summary;
}

IncrementalState readIncrementalState(StringRef IndexPath, StringRef Root) {
  const std::string FileContents =
      support::readSourceFile(index::getStatCachePath(IndexPath)).value_or("");
  if (FileContents.size() < sizeof(ulittle64_t))
    return {};
  StringRef Bytes = StringRef(FileContents).drop_back(sizeof(ulittle64_t));
  if (computeChecksum(Bytes) != llvm::support::endian::read64le(Bytes.end()))
    return {};
  const std::optional<index::StatCacheHeader> Header =
      index::consumeStatCacheHeader(Bytes);
  if (!Header || Header->Root != Root)
    return {};

  ByteReader Reader(nullptr, Bytes);
  IncrementalState State{.Header = *Header};
  State.ConfigurationHash = Reader.readVarint();
  State.IsComplete = Reader.readVarint();
  State.InputRecords.resize(Reader.readCount());
  for (InputRecord &Record : State.InputRecords)
    Record = readInputRecord(Reader);
  while (Reader.readVarint())
    State.DatabaseSummaries.push_back(readDatabaseSummary(Reader));
  while (!Reader.isAtEnd()) {
    context::FileSnapshot &Snapshot = State.FileSnapshots[Reader.readString()];
    Snapshot.Status = readOptionalStatus(Reader);
    Snapshot.ContentHash = Reader.readVarint();
  }
  if (Reader.hasError())
    return {};
  return State;
}

void removeChangedSnapshots(IncrementalState &State) {
  struct SnapshotCheck {
    const context::FileSnapshotMap::MapEntryTy *Entry;
    bool HasChanged = false;
  };
  std::vector<SnapshotCheck> Checks;
  for (const auto &Entry : State.FileSnapshots)
    Checks.push_back({&Entry});
  support::parallelFor(Checks.size(), [&](size_t I) {
    const auto &[IndexPath, Snapshot] = *Checks[I].Entry;
    Checks[I].HasChanged =
        Snapshot.Status != support::statFile(index::resolveSourcePath(
                               State.Header.Root, IndexPath));
  });
  for (const SnapshotCheck &Check : Checks)
    if (Check.HasChanged) {
      State.FileSnapshots.erase(Check.Entry->getKey());
      State.IsComplete = false;
    }
}

/// Encodes what follows the header, without the checksum.
static std::string encodeState(const IncrementalState &State,
                               const context::SourceTree &Tree) {
  const auto IsRacy = [&](const std::optional<FileStatus> &Status) {
    return Status && !Status->isOlderThan(State.Header.CheckTimeNanos);
  };
  bool HasRacyTimestamp = false;
  std::string Tables;
  appendVarint(Tables, State.InputRecords.size());
  for (const InputRecord &Record : State.InputRecords) {
    const bool IsInputRacy = IsRacy(Record.Input.Object.Status) ||
                             IsRacy(Record.Input.SidecarShard.Status);
    HasRacyTimestamp |= IsInputRacy;
    writeInputRecord(Tables, Record, Record.IsReusable && !IsInputRacy);
  }

  for (const DatabaseSummary &Summary : State.DatabaseSummaries) {
    if (IsRacy(Summary.Database.Status)) {
      HasRacyTimestamp = true;
      continue;
    }
    appendVarint(Tables, 1);
    writeDatabaseSummary(Tables, Summary);
  }
  appendVarint(Tables, 0);

  Tree.forEachSnapshot(
      [&](StringRef IndexPath, const context::FileSnapshot &Snapshot) {
        if (IsRacy(Snapshot.Status)) {
          HasRacyTimestamp = true;
          return;
        }
        writeInputFile(Tables, IndexPath, Snapshot.Status);
        appendVarint(Tables, Snapshot.ContentHash);
      });

  std::string Bytes;
  appendVarint(Bytes, State.ConfigurationHash);
  appendVarint(Bytes, State.IsComplete && !HasRacyTimestamp);
  return Bytes + Tables;
}

void writeIncrementalState(const IncrementalState &State,
                           const context::SourceTree &Tree,
                           StringRef IndexPath) {
  std::string Bytes =
      index::encodeStatCacheHeader(State.Header) + encodeState(State, Tree);
  const ulittle64_t Checksum(computeChecksum(Bytes));
  Bytes.append(reinterpret_cast<const char *>(&Checksum), sizeof Checksum);
  llvm::consumeError(support::replaceFile(
      index::getStatCachePath(IndexPath), [&](int FileDescriptor) {
        return support::writeAtOffset(FileDescriptor, 0, Bytes);
      }));
}

} // namespace xref::merger::input
