//===- Terminal.h - Write text to a terminal without control sequences ----===//

#ifndef XREF_SUPPORT_TERMINAL_H
#define XREF_SUPPORT_TERMINAL_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

#include <chrono>
#include <string>

namespace xref::encoding {

/// Appends \p Text to \p Out, writing \xNN for each byte that is invalid UTF-8
/// or belongs to a control character other than tab.
void appendEscapedText(std::string &Out, llvm::StringRef Text);

/// Returns \p Text escaped as appendEscapedText does.
std::string escapeUnprintable(llvm::StringRef Text);

/// Writes the line "xref: MESSAGE" to standard error, with \p Message escaped.
void printMessage(const llvm::Twine &Message);

/// A status line on standard error that each update overwrites. It prints
/// nothing unless standard error is a terminal. Not thread-safe.
class ProgressLine {
public:
  /// Shows "PassName CompletedCount/TotalCount", or only \p PassName if
  /// \p CompletedCount is 0. Updates after the first item are rate-limited.
  void updateProgress(const char *PassName, size_t CompletedCount,
                      size_t TotalCount);

  /// Erases the line, so that other output can follow.
  void clear();

private:
  std::chrono::steady_clock::time_point LastUpdateTime;
  bool IsVisible = false;
};

} // namespace xref::encoding

#endif
