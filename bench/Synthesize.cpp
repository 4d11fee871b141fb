//===- Synthesize.cpp - Generate a synthetic C project and its shards -----===//
// `synthesize N` writes N translation units and their shards to the current
// directory, much faster than compiling them. Each unit includes its own
// header, the headers that all units share, and the headers of some random
// other units.

#include "format/Roles.h"
#include "format/SymbolKind.h"
#include "format/shard/ShardWriter.h"
#include "support/Compression.h"
#include "support/Hash.h"

#include <cstdio>
#include <fstream>
#include <map>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

using namespace xref;

namespace {

constexpr unsigned SharedHeaderCount = 50;
constexpr unsigned RandomHeaderCount = 10;
constexpr unsigned FunctionsPerUnit = 20;
constexpr unsigned CallsPerFunction = 10;

/// Names have a fixed width, so that the input size is linear in the unit
/// count.
std::string getUnitName(unsigned UnitIndex) {
  return "unit" + std::to_string(1'000'000 + UnitIndex).substr(1);
}

struct GeneratedFile {
  std::string Path;
  std::string CompressedChunk;
  uint64_t TextHash;
  uint64_t ChunkHash;
};

/// Builds a source file's text together with the chunk that describes it.
class FileBuilder {
public:
  void appendText(std::string_view Fragment) { Text += Fragment; }

  /// Appends a function's name and records an occurrence of it. Returns the
  /// function's 1-based symbol index in the chunk, for use as a \p Container.
  uint32_t appendFunctionName(unsigned UnitIndex, unsigned FunctionIndex,
                              format::RoleSet Roles, uint32_t Container = 0) {
    const std::string Name =
        getUnitName(UnitIndex) + "_step" + std::to_string(FunctionIndex);
    const uint32_t SymbolIndex = internFunction(Name);
    Chunk.add_offset_deltas(Text.size() - PreviousOffset);
    PreviousOffset = Text.size();
    Chunk.add_symbols(SymbolIndex);
    Chunk.add_roles(Roles);
    Chunk.add_containers(Container);
    if (format::hasExtent(Roles))
      Chunk.mutable_extents()->Resize(Chunk.extents_size() + 2, 0);
    Text += Name;
    return SymbolIndex;
  }

  GeneratedFile writeFile(const std::string &Path) {
    std::ofstream(Path) << Text;
    Chunk.add_run_files(0);
    Chunk.add_run_lengths(Chunk.symbols_size());
    const std::string Bytes = Chunk.SerializeAsString();
    return {Path, support::compressFrame(Bytes, 1), support::hashBytes(Text),
            support::hashBytes(Bytes)};
  }

private:
  uint32_t internFunction(const std::string &Name) {
    const auto [It, IsNew] =
        SymbolIndexes.emplace(Name, SymbolIndexes.size() + 1);
    if (IsNew) {
      Chunk.add_symbol_kinds(std::to_underlying(format::SymbolKind::Function));
      Chunk.add_symbol_owning_files(0);
      Chunk.add_symbol_keys(support::hashBytes(Name));
      Chunk.add_symbol_parents(0);
      *Chunk.mutable_symbol_names() += Name + '\0';
    }
    return It->second;
  }

  std::string Text;
  size_t PreviousOffset = 0;
  proto::Chunk Chunk;
  std::map<std::string, uint32_t> SymbolIndexes;
};

GeneratedFile writeHeader(unsigned UnitIndex) {
  FileBuilder Builder;
  for (unsigned I = 0; I < FunctionsPerUnit; ++I) {
    Builder.appendText("void ");
    Builder.appendFunctionName(UnitIndex, I, format::role::Declaration);
    Builder.appendText("(void);\n");
  }
  return Builder.writeFile(getUnitName(UnitIndex) + ".h");
}

GeneratedFile writeSource(unsigned UnitIndex,
                          const std::set<unsigned> &HeaderIndexes,
                          std::minstd_rand &Rng) {
  FileBuilder Builder;
  for (const unsigned HeaderIndex : HeaderIndexes)
    Builder.appendText("#include \"" + getUnitName(HeaderIndex) + ".h\"\n");
  for (unsigned I = 0; I < FunctionsPerUnit; ++I) {
    Builder.appendText("void ");
    const uint32_t Caller =
        Builder.appendFunctionName(UnitIndex, I, format::role::Definition);
    Builder.appendText("(void) {\n");
    for (unsigned Call = 0; Call < CallsPerFunction; ++Call) {
      const unsigned CalleeUnit =
          *std::next(HeaderIndexes.begin(), Rng() % HeaderIndexes.size());
      Builder.appendText("  ");
      Builder.appendFunctionName(CalleeUnit, Rng() % FunctionsPerUnit,
                                 format::role::Reference | format::role::Call,
                                 Caller);
      Builder.appendText("();\n");
    }
    Builder.appendText("}\n");
  }
  return Builder.writeFile(getUnitName(UnitIndex) + ".c");
}

std::set<unsigned> selectHeaders(unsigned UnitIndex, size_t UnitCount,
                                 std::minstd_rand &Rng) {
  std::set<unsigned> HeaderIndexes{UnitIndex};
  for (unsigned I = 0; I < SharedHeaderCount; ++I)
    HeaderIndexes.insert(I % UnitCount);
  for (unsigned I = 0; I < RandomHeaderCount; ++I)
    HeaderIndexes.insert(Rng() % UnitCount);
  return HeaderIndexes;
}

void addFile(shard::RecordedUnit &Shard, const GeneratedFile &File) {
  Shard.Unit.add_chunk_files(Shard.Unit.file_hashes_size());
  Shard.Unit.add_chunk_file_counts(1);
  Shard.Unit.add_chunk_hashes(File.ChunkHash);
  Shard.Unit.add_file_hashes(File.TextHash);
  *Shard.Unit.mutable_file_paths() += File.Path + '\0';
  Shard.addChunk(File.CompressedChunk);
}

/// Writes a unit's source file and its shard.
void writeUnit(unsigned UnitIndex, const std::vector<GeneratedFile> &Headers,
               std::minstd_rand &Rng) {
  const std::set<unsigned> HeaderIndexes =
      selectHeaders(UnitIndex, Headers.size(), Rng);
  shard::RecordedUnit Shard;
  Shard.Unit.set_language("c");
  Shard.Unit.set_output(getUnitName(UnitIndex) + ".o");
  addFile(Shard, writeSource(UnitIndex, HeaderIndexes, Rng));
  for (const unsigned HeaderIndex : HeaderIndexes)
    addFile(Shard, Headers[HeaderIndex]);
  std::ofstream(Shard.Unit.output() + ".xref") << shard::encodeShard(Shard);
}

} // namespace

int main(int Argc, char **Argv) {
  if (Argc != 2) {
    std::fputs("usage: synthesize UNIT_COUNT\n", stderr);
    return 2;
  }
  const unsigned UnitCount = std::stoul(Argv[1]);
  std::vector<GeneratedFile> Headers(UnitCount);
  for (unsigned I = 0; I < UnitCount; ++I)
    Headers[I] = writeHeader(I);
  std::minstd_rand Rng;
  for (unsigned I = 0; I < UnitCount; ++I)
    writeUnit(I, Headers, Rng);
}
