//===- UnresolvedNames.cpp - Find identifiers that no compile resolved ----===//

#include "viewer/analysis/UnresolvedNames.h"

#include "format/index/RefBlock.h"
#include "format/index/TextBlocks.h"
#include "format/index/TextBloomIndex.h"
#include "support/Algorithm.h"
#include "support/FileTypes.h"
#include "support/Hash.h"
#include "support/Parallel.h"
#include "support/StringSearch.h"
#include "viewer/source/Lexer.h"
#include "viewer/source/LineTable.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <array>
#include <compare>
#include <functional>
#include <string>
#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::analysis {

namespace role = format::role;
using index::FileIdx;
using index::IndexReader;

namespace {

/// Returns whether a file at \p Path can refer to C and C++ symbols. A
/// configure template such as "config.h.in" counts as the file it generates.
bool hasCodeExtension(StringRef Path) {
  Path.consume_back(".in");
  const std::string LowercasePath = Path.lower();
  return support::hasSourceExtension(LowercasePath) ||
         support::hasHeaderExtension(LowercasePath) ||
         support::hasAssemblyExtension(LowercasePath) ||
         // Included fragments, linker scripts, and yacc and lex grammars.
         support::hasExtension(
             LowercasePath, {"inc", "def", "ld", "lds", "y", "yy", "l", "ll"});
}

bool isCodeFile(const IndexReader &Reader, FileIdx File) {
  return Reader.isIndexed(File) ||
         ((Reader.getFileRecord(File).Flags & index::FileRecord::IsTracked) &&
          hasCodeExtension(Reader.getPath(File)));
}

bool isAsciiIdentifierByte(char Byte) {
  return llvm::isAlnum(Byte) || Byte == '_';
}

/// A fast test that returns false only if hashUnresolvedNames() cannot find
/// \p Name in \p Text.
bool mayContainIdentifier(StringRef Text, StringRef Name) {
  // findInsensitive() is faster than StringRef::find().
  for (size_t Offset = support::findInsensitive(Text, Name);
       Offset != StringRef::npos;
       Offset = support::findInsensitive(Text, Name, Offset + 1)) {
    const size_t EndOffset = Offset + Name.size();
    // In a string, a name may follow an escape sequence such as "\t".
    const bool StartsAtBoundary = Offset < 2 ||
                                  !isAsciiIdentifierByte(Text[Offset - 1]) ||
                                  Text[Offset - 2] == '\\';
    const bool EndsAtBoundary =
        EndOffset == Text.size() || !isAsciiIdentifierByte(Text[EndOffset]);
    if (StartsAtBoundary && EndsAtBoundary &&
        Text.slice(Offset, EndOffset) == Name)
      return true;
  }
  return false;
}

/// Returns whether string literals after \p Identifier can name symbols, as in
/// `asm("call tick")` and `alias("tick")`.
bool introducesSymbolStrings(StringRef Identifier) {
  Identifier = Identifier.trim('_');
  return Identifier == "asm" || Identifier == "alias" ||
         Identifier == "ifunc" || Identifier == "weakref" ||
         Identifier == "Pragma";
}

void hashIdentifiersInLiteral(StringRef Literal,
                              std::vector<uint64_t> &Hashes) {
  while (!Literal.empty()) {
    const StringRef Name = Literal.take_while(isAsciiIdentifierByte);
    if (Name.empty()) {
      Literal = Literal.substr(Literal.front() == '\\' ? 2 : 1);
      continue;
    }
    Hashes.push_back(support::hashBytes(Name));
    Literal = Literal.drop_front(Name.size());
  }
}

/// Returns a bit for each of the \p FileSize bytes of \p File, set where a
/// resolved name is spelled.
llvm::BitVector findResolvedOffsets(const IndexReader &Reader, FileIdx File,
                                    size_t FileSize) {
  constexpr format::RoleSet IgnoredRoles =
      role::NonNameRoles | role::Implicit | role::Pasted | role::Candidate;
  llvm::BitVector IsResolved(FileSize);
  index::RefBlockReader(Reader, File)
      .forEachRefWithoutContainer([&](const index::RefRecord &Record) {
        if (!(Record.Roles & IgnoredRoles) && Record.Offset < FileSize)
          IsResolved.set(Record.Offset);
      });
  return IsResolved;
}

/// Returns the sorted hashes of the unresolved names in \p File.
std::vector<uint64_t> hashUnresolvedNames(const IndexReader &Reader,
                                          FileIdx File) {
  const std::string Text = index::readText(Reader, File);
  const llvm::BitVector IsResolved =
      findResolvedOffsets(Reader, File, Text.size());
  std::vector<uint64_t> Hashes;
  // Most unresolved identifiers are repeated keywords. Dropping recent
  // duplicates keeps the sort small, and is faster than a hash set.
  std::array<uint64_t, 256> RecentHashes{};
  bool ShouldScanStrings = false;
  source::Lexer TokenStream(Text);
  while (const std::optional<source::Token> Tok = TokenStream.lexToken()) {
    if (Tok->Kind == source::TokenKind::Identifier) {
      if (!IsResolved[Tok->Offset]) {
        const uint64_t Hash = support::hashBytes(Tok->Text);
        if (std::exchange(RecentHashes[Hash % RecentHashes.size()], Hash) !=
            Hash)
          Hashes.push_back(Hash);
      }
      ShouldScanStrings |= introducesSymbolStrings(Tok->Text);
    } else if (Tok->Kind == source::TokenKind::Literal && ShouldScanStrings) {
      hashIdentifiersInLiteral(Tok->Text, Hashes);
    } else if (Tok->Text == ";" || Tok->Text == "{") {
      ShouldScanStrings = false;
    }
  }
  support::sortAndUnique(Hashes);
  Hashes.shrink_to_fit();
  return Hashes;
}

/// A text block whose Bloom filter matches one of the queried names.
struct CandidateBlock {
  FileIdx File;
  /// Relative to the file's first block.
  uint32_t BlockIndex;
  uint32_t NameIndex;

  auto operator<=>(const CandidateBlock &) const = default;
};

std::vector<CandidateBlock>
findBlocksMatchingName(const index::TextBloomIndex &BloomIndex, StringRef Name,
                       uint32_t NameIndex) {
  index::BlockSet Blocks = BloomIndex.getAllBlocks();
  BloomIndex.intersectCandidates(Blocks, Name);
  std::vector<CandidateBlock> Candidates;
  for (const FileIdx File : BloomIndex.findFilesWithBlocks(Blocks)) {
    const uint32_t FirstBlockIndex = BloomIndex.getFirstBlockIndex(File);
    const uint32_t BlockCount = BloomIndex.getFileBlockCount(File);
    for (uint32_t I = 0; I < BlockCount; ++I)
      if (Blocks[FirstBlockIndex + I])
        Candidates.push_back({File, I, NameIndex});
  }
  return Candidates;
}

/// Returns the sorted candidates for \p Names, or nullopt if checking them
/// would be slower than lexing every block.
std::optional<std::vector<CandidateBlock>>
findCandidateBlocks(const index::TextBloomIndex &BloomIndex,
                    ArrayRef<StringRef> Names) {
  // Lexing one block takes as long as querying the Bloom index for
  // MaxNamesPerBlock names, or searching a block for MaxCandidatesPerBlock.
  constexpr size_t MaxNamesPerBlock = 2, MaxCandidatesPerBlock = 64;
  if (Names.size() > MaxNamesPerBlock * BloomIndex.getBlockCount())
    return std::nullopt;

  std::vector<std::vector<CandidateBlock>> CandidatesByName(Names.size());
  std::atomic<int64_t> RemainingBudget =
      MaxCandidatesPerBlock * BloomIndex.getBlockCount();
  support::parallelFor(
      Names.size(),
      [&](size_t I) {
        if (RemainingBudget < 0)
          return;
        CandidatesByName[I] = findBlocksMatchingName(BloomIndex, Names[I], I);
        RemainingBudget -= CandidatesByName[I].size();
      },
      support::MinQueryParallelCount);
  if (RemainingBudget < 0)
    return std::nullopt;

  std::vector<CandidateBlock> Candidates;
  for (const std::vector<CandidateBlock> &NameCandidates : CandidatesByName)
    llvm::append_range(Candidates, NameCandidates);
  llvm::sort(Candidates);
  return Candidates;
}

} // namespace

std::shared_ptr<const UnresolvedNames::NameHashSet>
UnresolvedNames::getFileNameHashes(FileIdx File) const {
  return NameHashesByFile.getOrCompute(
      File, [&] { return hashUnresolvedNames(Snapshot.getReader(), File); });
}

const UnresolvedNames::NameHashSet &UnresolvedNames::getAllNameHashes() const {
  std::call_once(AllNameHashesInitFlag, [&] {
    const IndexReader &Reader = Snapshot.getReader();
    std::vector<FileIdx> Files = Reader.getPrimaryFiles();
    llvm::erase_if(Files,
                   [&](FileIdx File) { return !isCodeFile(Reader, File); });
    std::vector<std::shared_ptr<const NameHashSet>> HashSets(Files.size());
    support::parallelFor(Files.size(), [&](size_t I) {
      HashSets[I] = getFileNameHashes(Files[I]);
    });
    for (const std::shared_ptr<const NameHashSet> &FileHashes : HashSets)
      llvm::append_range(AllNameHashes, *FileHashes);
    support::sortAndUnique(AllNameHashes);
    AllNameHashes.shrink_to_fit();
    HasAllNameHashes = true;
  });
  return AllNameHashes;
}

std::optional<llvm::BitVector>
UnresolvedNames::searchCandidateBlocks(ArrayRef<StringRef> Names) const {
  const std::optional<std::vector<CandidateBlock>> Candidates =
      findCandidateBlocks(Snapshot.getTextBloomIndex(), Names);
  if (!Candidates)
    return std::nullopt;

  std::vector<std::atomic<bool>> IsUnresolved(Names.size());
  const auto SearchFile = [&](ArrayRef<CandidateBlock> FileCandidates) {
    const FileIdx File = FileCandidates.front().File;
    if (!isCodeFile(Snapshot.getReader(), File))
      return;
    source::LineReader Lines(Snapshot.getReader(), File);
    // Lex the file only once a block is known to contain one of the names.
    std::shared_ptr<const NameHashSet> FileHashes = NameHashesByFile.find(File);
    for (const CandidateBlock &Candidate : FileCandidates) {
      if (IsUnresolved[Candidate.NameIndex] ||
          Candidate.BlockIndex >= Lines.getBlocks().size())
        continue;
      const StringRef Name = Names[Candidate.NameIndex];
      if (!FileHashes &&
          mayContainIdentifier(Lines.getCachedBlockText(Candidate.BlockIndex),
                               Name))
        FileHashes = getFileNameHashes(File);
      if (FileHashes &&
          llvm::binary_search(*FileHashes, support::hashBytes(Name)))
        IsUnresolved[Candidate.NameIndex] = true;
    }
  };
  const auto CandidatesByFile = support::groupConsecutive(
      ArrayRef(*Candidates), std::mem_fn(&CandidateBlock::File));
  support::parallelFor(
      CandidatesByFile.size(),
      [&](size_t I) { SearchFile(CandidatesByFile[I]); },
      support::MinQueryParallelCount);

  llvm::BitVector Result(Names.size());
  for (size_t I = 0; I < Names.size(); ++I)
    Result[I] = IsUnresolved[I].load();
  return Result;
}

llvm::BitVector UnresolvedNames::checkNames(ArrayRef<StringRef> Names) const {
  if (!HasAllNameHashes)
    if (std::optional<llvm::BitVector> Result = searchCandidateBlocks(Names))
      return std::move(*Result);
  llvm::BitVector Result(Names.size());
  for (size_t I = 0; I < Names.size(); ++I)
    Result[I] =
        llvm::binary_search(getAllNameHashes(), support::hashBytes(Names[I]));
  return Result;
}

} // namespace xref::analysis
