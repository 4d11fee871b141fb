//===- Regex.cpp - An RE2 pattern with literal and Bloom prefilters -------===//

#include "viewer/search/Regex.h"

#include "support/Error.h"
#include "support/StringSearch.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <re2/filtered_re2.h>
#include <re2/re2.h>

#include <algorithm>
#include <cassert>
#include <numeric>

using llvm::StringRef;

namespace xref::search {

using index::BlockSet;
using index::TextBloomIndex;
using source::ByteRange;

/// RE2's time per byte of text grows with the size of its program.
constexpr int MaxInstructionCount = 3000;

/// The Bloom filters cannot rule out a shorter string.
constexpr int MinAtomLength = 3;

/// A set of atoms is a 64-bit DenseMap key, and the two largest are reserved.
constexpr size_t MaxAtomsInMask = 63;

/// Returns whether RE2 folds the UTF-8 \p Character to no other character, as
/// in Chinese.
static bool isCaselessCharacter(StringRef Character) {
  const RE2 Pattern("(?i)" + Character.str(), RE2::Quiet);
  std::string MinMatch, MaxMatch;
  return Pattern.PossibleMatchRange(&MinMatch, &MaxMatch,
                                    2 * UNI_MAX_UTF8_BYTES_PER_CODE_POINT) &&
         MinMatch == MaxMatch;
}

/// Returns a superset of the blocks that contain \p Atom. RE2 folds the case of
/// all of Unicode but the Bloom filters only that of ASCII, so the atom is
/// split at every other character that has case.
static BlockSet findBlocksWithAtom(const TextBloomIndex &BloomIndex,
                                   StringRef Atom) {
  BlockSet Blocks = BloomIndex.getAllBlocks();
  size_t SegmentBegin = 0;
  for (size_t Offset = 0; Offset < Atom.size();) {
    const StringRef Character =
        Atom.substr(Offset, llvm::getNumBytesForUTF8(Atom[Offset]));
    if (!llvm::isASCII(Character) && !isCaselessCharacter(Character)) {
      BloomIndex.intersectCandidates(Blocks, Atom.slice(SegmentBegin, Offset));
      SegmentBegin = Offset + Character.size();
    }
    Offset += Character.size();
  }
  BloomIndex.intersectCandidates(Blocks, Atom.substr(SegmentBegin));
  return Blocks;
}

/// Returns whether \p Pattern is printable ASCII without metacharacters.
static bool isLiteralPattern(StringRef Pattern) {
  return !Pattern.empty() && llvm::all_of(Pattern, llvm::isPrint) &&
         Pattern.find_first_of("\\^$.|?*+()[]{}") == StringRef::npos;
}

static ByteRange makeByteRange(size_t Offset, size_t Length) {
  return {static_cast<uint32_t>(Offset),
          static_cast<uint32_t>(Offset + Length)};
}

llvm::Expected<Regex> Regex::compilePattern(StringRef Pattern,
                                            CaseSensitivity Sensitivity) {
  Regex Result;
  if (isLiteralPattern(Pattern)) {
    Result.RequiredLiteral = Pattern;
    Result.LiteralCaseSensitivity = Sensitivity;
    return Result;
  }

  RE2::Options Options(RE2::Quiet);
  Options.set_case_sensitive(Sensitivity == CaseSensitivity::Sensitive);
  Options.set_never_nl(true);
  Options.set_never_capture(true);

  Result.CompiledRegex = std::make_shared<re2::FilteredRE2>(MinAtomLength);
  int PatternId = 0;
  // Add returns only an error code. The message comes from compiling the
  // pattern again, without the prefix that the user did not write.
  if (Result.CompiledRegex->Add("(?m)" + Pattern.str(), Options, &PatternId) !=
      RE2::NoError)
    return support::makeError(
        "invalid regular expression: " + RE2(Pattern.str(), Options).error() +
        "; escape special characters with \\, or use quotes");
  const int InstructionCount =
      Result.CompiledRegex->GetRE2(PatternId).ProgramSize();
  if (InstructionCount > MaxInstructionCount)
    return support::makeError(
        "the regular expression is too complex: it compiles to " +
        llvm::Twine(InstructionCount) + " instructions and the limit is " +
        llvm::Twine(MaxInstructionCount) + "; reduce its repetition counts");

  Result.CompiledRegex->Compile(&Result.Atoms);
  Result.RequiredLiteral = Result.findLongestRequiredAtom();
  return Result;
}

std::string Regex::escapeLiteral(StringRef Text) {
  return RE2::QuoteMeta(Text.str());
}

bool Regex::mayMatchWithAtoms(const std::vector<int> &AtomIndices) const {
  assert(CompiledRegex && "a literal pattern has no atoms");
  std::vector<int> CandidatePatternIds;
  CompiledRegex->AllPotentials(AtomIndices, &CandidatePatternIds);
  return !CandidatePatternIds.empty();
}

/// An atom is required if all the others together cannot satisfy the formula.
/// It must be ASCII, because findInsensitive folds no other case.
std::string Regex::findLongestRequiredAtom() const {
  std::string LongestAtom;
  for (const auto &[AtomIndex, Atom] : llvm::enumerate(Atoms)) {
    if (Atom.size() <= LongestAtom.size() || !llvm::isASCII(Atom))
      continue;
    std::vector<int> OtherIndices(Atoms.size());
    std::ranges::iota(OtherIndices, 0);
    OtherIndices.erase(OtherIndices.begin() + AtomIndex);
    if (!mayMatchWithAtoms(OtherIndices))
      LongestAtom = Atom;
  }
  return LongestAtom;
}

/// Returns the blocks whose possible atoms satisfy the formula. Few distinct
/// sets of atoms occur, so RE2 evaluates the formula once for each set.
BlockSet Regex::evaluateAtomFormula(const TextBloomIndex &BloomIndex) const {
  assert(Atoms.size() <= MaxAtomsInMask && "each atom has a bit in the mask");
  std::vector<BlockSet> BlocksByAtom;
  BlockSet Blocks(BloomIndex.getBlockCount());
  for (const std::string &Atom : Atoms) {
    BlocksByAtom.push_back(findBlocksWithAtom(BloomIndex, Atom));
    Blocks |= BlocksByAtom.back();
  }

  llvm::DenseMap<uint64_t, bool> ResultByAtomMask;
  std::vector<int> AtomIndices;
  for (const unsigned BlockIndex : Blocks.set_bits()) {
    uint64_t AtomMask = 0;
    AtomIndices.clear();
    for (size_t I = 0; I < BlocksByAtom.size(); ++I) {
      if (BlocksByAtom[I][BlockIndex]) {
        AtomMask |= uint64_t{1} << I;
        AtomIndices.push_back(I);
      }
    }
    const auto [It, IsNew] = ResultByAtomMask.try_emplace(AtomMask);
    if (IsNew)
      It->second = mayMatchWithAtoms(AtomIndices);
    Blocks[BlockIndex] = It->second;
  }
  return Blocks;
}

BlockSet Regex::findCandidateBlocks(const TextBloomIndex &BloomIndex) const {
  if (!CompiledRegex || mayMatchWithAtoms({}))
    return findBlocksWithAtom(BloomIndex, RequiredLiteral);
  if (Atoms.size() <= MaxAtomsInMask)
    return evaluateAtomFormula(BloomIndex);
  // A weaker condition: a block needs some atom, and the required one.
  BlockSet Blocks(BloomIndex.getBlockCount());
  for (const std::string &Atom : Atoms)
    Blocks |= findBlocksWithAtom(BloomIndex, Atom);
  Blocks &= findBlocksWithAtom(BloomIndex, RequiredLiteral);
  return Blocks;
}

bool Regex::isFullMatch(StringRef Text) const {
  if (CompiledRegex)
    return RE2::FullMatch({Text.data(), Text.size()}, CompiledRegex->GetRE2(0));
  return LiteralCaseSensitivity == CaseSensitivity::Sensitive
             ? Text == RequiredLiteral
             : Text.equals_insensitive(RequiredLiteral);
}

std::optional<ByteRange> Regex::findLiteralMatch(StringRef Text,
                                                 size_t StartOffset) const {
  for (size_t Offset = StartOffset;; ++Offset) {
    Offset = support::findInsensitive(Text, RequiredLiteral, Offset);
    if (Offset == StringRef::npos)
      return std::nullopt;
    if (isFullMatch(Text.substr(Offset, RequiredLiteral.size())))
      return makeByteRange(Offset, RequiredLiteral.size());
  }
}

/// The text outside [\p Begin, \p End) is the context for ^, $ and \b.
std::optional<ByteRange> Regex::findMatchInRange(StringRef Text, size_t Begin,
                                                 size_t End) const {
  re2::StringPiece MatchText;
  if (Begin >= Text.size() ||
      !CompiledRegex->GetRE2(0).Match({Text.data(), Text.size()}, Begin, End,
                                      RE2::UNANCHORED, &MatchText, 1))
    return std::nullopt;
  return makeByteRange(MatchText.data() - Text.data(), MatchText.size());
}

std::optional<ByteRange> Regex::findMatch(StringRef Text,
                                          size_t StartOffset) const {
  if (!CompiledRegex)
    return findLiteralMatch(Text, StartOffset);
  if (RequiredLiteral.empty())
    return findMatchInRange(Text, StartOffset, Text.size());
  // RE2 is much slower than findInsensitive, so it runs only on the lines that
  // contain RequiredLiteral.
  for (size_t SearchOffset = StartOffset;;) {
    const size_t LiteralOffset =
        support::findInsensitive(Text, RequiredLiteral, SearchOffset);
    if (LiteralOffset == StringRef::npos)
      return std::nullopt;
    // If the literal is on the line of SearchOffset, npos + 1 is 0.
    const size_t Begin =
        SearchOffset + Text.slice(SearchOffset, LiteralOffset).rfind('\n') + 1;
    const size_t LineEnd =
        std::min(Text.find('\n', LiteralOffset), Text.size());
    if (const std::optional<ByteRange> Range =
            findMatchInRange(Text, Begin, LineEnd))
      return Range;
    SearchOffset = LineEnd + 1;
  }
}

} // namespace xref::search
