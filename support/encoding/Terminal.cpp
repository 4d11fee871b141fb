//===- Terminal.cpp - Write text to a terminal without control sequences --===//

#include "support/encoding/Terminal.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/raw_ostream.h"

#include <utility>

namespace xref::encoding {

constexpr const char *EraseLineSequence = "\r\033[K";
constexpr std::chrono::milliseconds MinUpdateInterval(50);

/// Returns the length of a prefix of \p Text that needs no escaping: a run of
/// ASCII or one other character. Returns 0 if the first byte needs escaping.
static size_t measurePrintablePrefix(llvm::StringRef Text) {
  size_t AsciiLength = 0;
  while (AsciiLength < Text.size() &&
         (llvm::isPrint(Text[AsciiLength]) || Text[AsciiLength] == '\t'))
    ++AsciiLength;
  const unsigned char *Bytes = Text.bytes_begin();
  if (Bytes[0] < 0x80)
    return AsciiLength;
  if (!llvm::isLegalUTF8Sequence(Bytes, Text.bytes_end()))
    return 0;
  const bool IsC1Control = Bytes[0] == 0xC2 && Bytes[1] < 0xA0;
  return IsC1Control ? 0 : llvm::getNumBytesForUTF8(Bytes[0]);
}

void appendEscapedText(std::string &Out, llvm::StringRef Text) {
  while (!Text.empty()) {
    if (const size_t PrintableLength = measurePrintablePrefix(Text)) {
      Out += Text.take_front(PrintableLength);
      Text = Text.drop_front(PrintableLength);
    } else {
      Out += "\\x" + llvm::toHex(Text.take_front(), /*LowerCase=*/true);
      Text = Text.drop_front();
    }
  }
}

std::string escapeUnprintable(llvm::StringRef Text) {
  std::string EscapedText;
  appendEscapedText(EscapedText, Text);
  return EscapedText;
}

void printMessage(const llvm::Twine &Message) {
  // One write, so that lines from different threads do not interleave.
  llvm::errs() << "xref: " + escapeUnprintable(Message.str()) + "\n";
}

void ProgressLine::updateProgress(const char *PassName, size_t CompletedCount,
                                  size_t TotalCount) {
  static const bool IsTerminal = llvm::errs().is_displayed();
  if (!IsTerminal)
    return;
  const auto CurrentTime = std::chrono::steady_clock::now();
  if (CompletedCount > 1 && CurrentTime - LastUpdateTime < MinUpdateInterval)
    return;
  LastUpdateTime = CurrentTime;
  IsVisible = true;
  std::string Line = std::string(EraseLineSequence) + PassName;
  if (CompletedCount > 0)
    Line +=
        " " + std::to_string(CompletedCount) + "/" + std::to_string(TotalCount);
  llvm::errs() << Line;
}

void ProgressLine::clear() {
  if (std::exchange(IsVisible, false))
    llvm::errs() << EraseLineSequence;
}

} // namespace xref::encoding
