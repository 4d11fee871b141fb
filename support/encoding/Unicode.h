//===- Unicode.h - Decode text that is UTF-8 or Latin-1 -------------------===//
// Every front end reads a byte that is not valid UTF-8 as Latin-1.

#ifndef XREF_SUPPORT_UNICODE_H
#define XREF_SUPPORT_UNICODE_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace xref::encoding {

/// Removes and returns the first code point of \p Text, which is not empty.
char32_t consumeCodePoint(llvm::StringRef &Text);

/// Appends \p CodePoint as UTF-8.
void appendCodePoint(std::string &Out, char32_t CodePoint);

std::string convertToUtf8(llvm::StringRef Text);

/// Returns the number of UTF-16 code units in \p Prefix, a prefix of \p Line.
/// If \p Line is not valid UTF-8, each byte counts as one.
uint32_t countUtf16CodeUnits(llvm::StringRef Line, llvm::StringRef Prefix);

} // namespace xref::encoding

#endif
