//===- Formatting.cpp - Format numbers and dates for display --------------===//

#include "viewer/web/render/Formatting.h"

#include "llvm/Support/FormatVariadic.h"

#include <ctime>

namespace xref::web::render {

std::string formatInteger(uint64_t Value) {
  return llvm::formatv("{0:N}", Value);
}

std::string formatCount(uint64_t Count, llvm::StringRef Noun) {
  return formatInteger(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

std::string formatByteSize(uint64_t ByteCount) {
  if (ByteCount < 1000)
    return llvm::formatv("{0} B", ByteCount);
  if (ByteCount < 1'000'000)
    return llvm::formatv("{0:F1} kB", ByteCount / 1e3);
  return llvm::formatv("{0:F1} MB", ByteCount / 1e6);
}

std::string formatDate(int64_t UnixSeconds) {
  const std::time_t Time = UnixSeconds;
  std::tm CalendarTime{};
  gmtime_r(&Time, &CalendarTime);
  char Buffer[32];
  return {Buffer, std::strftime(Buffer, sizeof(Buffer), "%F", &CalendarTime)};
}

} // namespace xref::web::render
