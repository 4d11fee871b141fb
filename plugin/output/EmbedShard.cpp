//===- EmbedShard.cpp - Encode a shard for embedding in its object file ---===//

#include "plugin/output/EmbedShard.h"

#include "format/shard/Embedding.h"
#include "support/AtomicFile.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

#include <optional>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace xref::plugin::output {
namespace {

/// Writes every byte as an octal escape.
std::string buildAsciiDirective(const std::string &Bytes) {
  std::string Directive = ".ascii \"";
  for (const unsigned char Byte : Bytes)
    Directive += {'\\', char('0' + (Byte >> 6)), char('0' + (Byte >> 3 & 7)),
                  char('0' + (Byte & 7))};
  return Directive + "\"\n";
}

/// Returns an .incbin of an in-memory file, which assembles five times as fast
/// as .ascii. The file's descriptor stays open until the process exits.
std::optional<std::string> buildIncbinDirective(const std::string &Bytes) {
  // Exceeding `ulimit -f` raises SIGXFSZ even for an in-memory file.
  rlimit Limit;
  if (getrlimit(RLIMIT_FSIZE, &Limit) != 0 || Limit.rlim_cur < Bytes.size())
    return std::nullopt;
  const int FileDescriptor = memfd_create("xref", MFD_CLOEXEC);
  const std::string Path = "/proc/self/fd/" + std::to_string(FileDescriptor);
  if (support::writeBytes(FileDescriptor, Bytes) ||
      access(Path.c_str(), R_OK) != 0)
    return std::nullopt;
  return ".incbin \"" + Path + "\"\n";
}

std::string buildDataDirective(const std::string &Bytes,
                               bool IsAssembledInProcess) {
  if (IsAssembledInProcess)
    if (std::optional<std::string> Directive = buildIncbinDirective(Bytes))
      return std::move(*Directive);
  return buildAsciiDirective(Bytes);
}

void appendLittleEndian32(std::string &Out, uint32_t Value) {
  char Bytes[sizeof Value];
  llvm::support::endian::write32le(Bytes, Value);
  Out.append(Bytes, sizeof Bytes);
}

} // namespace

std::string buildSectionAssembly(const std::string &ShardBytes,
                                 ObjectFormat Format,
                                 bool IsAssembledInProcess) {
  const std::string Data = buildDataDirective(ShardBytes, IsAssembledInProcess);
  if (Format == ObjectFormat::COFF)
    return ".section " + std::string(shard::COFFShardSection) + ",\"yn\"\n" +
           Data + ".text";
  const std::string Section =
      Format == ObjectFormat::ELF
          ? std::string(shard::ELFShardSection) + ",\"e\""
          : "__DWARF," + std::string(shard::MachOShardSection) +
                ",regular,debug";
  return ".pushsection " + Section + '\n' + Data + ".popsection";
}

std::string buildTrailer(const std::string &ShardBytes) {
  std::string Block = ShardBytes;
  Block.resize(llvm::alignTo(Block.size(), sizeof(uint32_t)));
  appendLittleEndian32(Block, ShardBytes.size());
  Block += shard::TrailerMagic;
  std::string BlockHeader;
  appendLittleEndian32(BlockHeader, shard::TrailerBlockHeader);
  appendLittleEndian32(BlockHeader, Block.size() / sizeof(uint32_t));
  return BlockHeader + Block;
}

} // namespace xref::plugin::output
