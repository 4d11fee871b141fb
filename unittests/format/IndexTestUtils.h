//===- IndexTestUtils.h - Generators and helpers for the format tests -----===//

#ifndef XREF_UNITTESTS_FORMAT_INDEXTESTUTILS_H
#define XREF_UNITTESTS_FORMAT_INDEXTESTUTILS_H

#include "format/index/writer/IndexWriter.h"
#include "unittests/ScopedWorkingDirectory.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace xref::unittest {

/// Returns a value in [0, \p Limit), whatever RapidCheck's current size is.
inline uint32_t generateBelow(uint32_t Limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0U, Limit));
}

/// Writes \p Contents to a temporary file and opens it.
inline std::unique_ptr<index::IndexReader>
writeAndOpenIndex(const index::writer::IndexContents &Contents) {
  const ScopedWorkingDirectory Directory;
  llvm::cantFail(index::writer::writeIndex(Contents, "test.idx"));
  return llvm::cantFail(index::IndexReader::open(llvm::cantFail(
      llvm::errorOrToExpected(llvm::MemoryBuffer::getFile("test.idx")))));
}

} // namespace xref::unittest

#endif
