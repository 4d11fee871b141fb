//===- Summary.cpp - Format the size of an index as one line --------------===//

#include "viewer/text/Summary.h"

#include "llvm/Support/FormatVariadic.h"

namespace xref::text {
namespace {

std::string formatByteSize(uint64_t ByteCount) {
  const double Kilobytes = static_cast<double>(ByteCount) / 1e3;
  const double Megabytes = static_cast<double>(ByteCount) / 1e6;
  if (Megabytes >= 1)
    return llvm::formatv("{0:f1} MB", Megabytes);
  return llvm::formatv("{0:f1} KB", Kilobytes);
}

/// Returns, for example, "1 unit" or "2 units".
std::string formatCount(uint64_t Count, llvm::StringRef Noun) {
  return llvm::formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

} // namespace

std::string formatIndexSummary(const api::IndexStatistics &Statistics) {
  return llvm::formatv("{0}, {1}, {2}, {3}, {4}",
                       formatCount(Statistics.UnitCount, "unit"),
                       formatCount(Statistics.FileCount, "file"),
                       formatCount(Statistics.SymbolCount, "symbol"),
                       formatCount(Statistics.OccurrenceCount, "occurrence"),
                       formatByteSize(Statistics.IndexBytes));
}

} // namespace xref::text
