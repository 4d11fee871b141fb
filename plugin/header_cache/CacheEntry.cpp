//===- CacheEntry.cpp - The header cache's record of one indexed header ---===//

#include "plugin/header_cache/CacheEntry.h"

#include "llvm/Support/MathExtras.h"

namespace xref::plugin::header_cache {
namespace {

/// Visits the lists of \p Entry in the order in which they are encoded.
void forEachList(auto &Entry, auto VisitList) {
  VisitList(Entry.FileIdentityHashes);
  VisitList(Entry.DependencyKeys);
  VisitList(Entry.DeclaredSymbolHashes);
  VisitList(Entry.ReferencedSymbolHashes);
  VisitList(Entry.DependencyOffsets);
  VisitList(Entry.PositionalInitIndexes);
}

} // namespace

std::string encodeCacheEntry(const CacheEntry &Entry) {
  std::string Bytes;
  const auto AppendArray = [&](const auto *Items, size_t Count) {
    Bytes.append(reinterpret_cast<const char *>(Items), Count * sizeof *Items);
    Bytes.resize(llvm::alignTo(Bytes.size(), sizeof(uint64_t)));
  };
  AppendArray(&Entry.ChunkHash, 1);
  AppendArray(&Entry.DependencyHash, 1);
  forEachList(Entry, [&](auto List) {
    const uint64_t Count = List.size();
    AppendArray(&Count, 1);
    AppendArray(List.data(), Count);
  });
  return Bytes;
}

std::optional<CacheEntry> decodeCacheEntry(llvm::StringRef Bytes) {
  bool IsInBounds = true;
  const auto ReadArray = [&]<class T>(llvm::ArrayRef<T> &List, uint64_t Count) {
    IsInBounds &= Count <= Bytes.size() / sizeof(T);
    List = {reinterpret_cast<const T *>(Bytes.data()), IsInBounds ? Count : 0};
    Bytes =
        Bytes.substr(llvm::alignTo(List.size() * sizeof(T), sizeof(uint64_t)));
  };
  const auto ReadInteger = [&] {
    llvm::ArrayRef<uint64_t> Values;
    ReadArray(Values, 1);
    return IsInBounds ? Values.front() : 0;
  };
  CacheEntry Entry;
  Entry.ChunkHash = ReadInteger();
  Entry.DependencyHash = ReadInteger();
  forEachList(Entry, [&](auto &List) { ReadArray(List, ReadInteger()); });
  if (!IsInBounds ||
      Entry.DependencyKeys.size() != Entry.DependencyOffsets.size())
    return std::nullopt;
  return Entry;
}

} // namespace xref::plugin::header_cache
