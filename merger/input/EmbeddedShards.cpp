//===- EmbeddedShards.cpp - Find the shards inside objects and archives ---===//
// Only the record layouts of LLVM's Object library are used. Linking it would
// add the IR library, whose static initializers slow the start of every query.

#include "merger/input/EmbeddedShards.h"

#include "format/shard/Embedding.h"
#include "support/Error.h"
#include "support/FileTypes.h"

#include "llvm/BinaryFormat/COFF.h"
#include "llvm/BinaryFormat/MachO.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/COFF.h"
#include "llvm/Object/ELFTypes.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using llvm::StringRef;

namespace xref::merger::input {
namespace {

namespace elf = llvm::ELF;
namespace macho = llvm::MachO;
namespace object = llvm::object;

constexpr StringRef ArchiveMagic = "!<arch>\n", ThinArchiveMagic = "!<thin>\n";

/// Returns the text of a fixed-size field that may be padded with NULs.
template <size_t Size> StringRef getFieldText(const char (&Field)[Size]) {
  return StringRef(Field, Size).split('\0').first;
}

/// Parses one object file or archive. An out-of-bounds read returns zeros and
/// marks the file as malformed.
class ObjectFileParser {
public:
  /// Appends the sections that hold shards to \p ShardSections. If
  /// \p SourceNames is not null, it gets the first two STT_FILE symbols of an
  /// ELF object.
  ObjectFileParser(StringRef Bytes, std::vector<StringRef> &ShardSections,
                   std::vector<StringRef> *SourceNames = nullptr)
      : Bytes(Bytes), ShardSections(ShardSections), SourceNames(SourceNames) {}

  // These return false if the file is malformed.
  bool parseArchive();
  bool parseObject();

private:
  StringRef readBytes(uint64_t Offset, uint64_t Size) {
    IsMalformed |= Offset > Bytes.size() || Size > Bytes.size() - Offset;
    return IsMalformed ? StringRef() : Bytes.substr(Offset, Size);
  }

  template <class T> T readRecord(uint64_t Offset) {
    T Record{};
    const StringRef RecordBytes = readBytes(Offset, sizeof(T));
    if (!IsMalformed)
      std::memcpy(static_cast<void *>(&Record), RecordBytes.data(), sizeof(T));
    return Record;
  }

  void addShardSection(uint64_t Offset, uint64_t Size) {
    const StringRef Section = readBytes(Offset, Size);
    // Overlapping sections would let a small file cost unbounded time.
    TotalSectionBytes += Section.size();
    IsMalformed |= TotalSectionBytes > Bytes.size();
    if (!IsMalformed && !Section.empty())
      ShardSections.push_back(Section);
  }

  void parseTrailer();
  template <class ELFT> void parseELF();
  template <class ELFT>
  void collectSourceNames(const typename ELFT::Shdr &SymbolTable,
                          const typename ELFT::Shdr &StringTable);
  template <class HeaderType, class SegmentType, class SectionType>
  void parseMachO(uint32_t SegmentCommand);
  void parseCOFF();

  StringRef Bytes;
  std::vector<StringRef> &ShardSections;
  std::vector<StringRef> *SourceNames;
  uint64_t TotalSectionBytes = 0;
  bool IsMalformed = false;
};

/// Embedding.h describes the trailer.
void ObjectFileParser::parseTrailer() {
  if (!Bytes.ends_with(shard::TrailerMagic))
    return;
  const uint64_t SizeOffset =
      Bytes.size() - shard::TrailerMagic.size() - sizeof(uint32_t);
  const uint64_t Size = readRecord<llvm::support::ulittle32_t>(SizeOffset);
  addShardSection(SizeOffset - llvm::alignTo(Size, sizeof(uint32_t)), Size);
}

template <class ELFT> void ObjectFileParser::parseELF() {
  using SectionHeader = typename ELFT::Shdr;
  const auto Header = readRecord<typename ELFT::Ehdr>(0);
  if (Header.e_shoff == 0)
    return;
  const auto ReadSectionHeader = [&](uint64_t I) {
    return readRecord<SectionHeader>(Header.e_shoff +
                                     I * sizeof(SectionHeader));
  };
  // Section 0 holds the values that do not fit in the file header.
  const SectionHeader NullSection = ReadSectionHeader(0);
  const uint64_t SectionCount =
      Header.e_shnum ? uint64_t{Header.e_shnum} : uint64_t{NullSection.sh_size};
  const SectionHeader NameTable = Header.e_shstrndx == elf::SHN_XINDEX
                                      ? ReadSectionHeader(NullSection.sh_link)
                                      : ReadSectionHeader(Header.e_shstrndx);
  const StringRef Names = readBytes(NameTable.sh_offset, NameTable.sh_size);
  for (uint64_t I = 1; I < SectionCount && !IsMalformed; ++I) {
    const SectionHeader Section = ReadSectionHeader(I);
    StringRef Name = Names.substr(Section.sh_name);
    if (Section.sh_type == elf::SHT_PROGBITS &&
        Name.consume_front(shard::ELFShardSection) && Name.starts_with('\0'))
      addShardSection(Section.sh_offset, Section.sh_size);
    if (SourceNames && Section.sh_type == elf::SHT_SYMTAB)
      return collectSourceNames<ELFT>(Section,
                                      ReadSectionHeader(Section.sh_link));
  }
}

template <class ELFT>
void ObjectFileParser::collectSourceNames(
    const typename ELFT::Shdr &SymbolTable,
    const typename ELFT::Shdr &StringTable) {
  using ELFSymbol = typename ELFT::Sym;
  const StringRef Names = readBytes(StringTable.sh_offset, StringTable.sh_size);
  // STT_FILE symbols are local, and local symbols come first.
  const uint64_t LocalSymbolCount = SymbolTable.sh_info;
  for (uint64_t I = 1;
       I < LocalSymbolCount && SourceNames->size() < 2 && !IsMalformed; ++I) {
    const auto Symbol =
        readRecord<ELFSymbol>(SymbolTable.sh_offset + I * sizeof(ELFSymbol));
    if (Symbol.getType() == elf::STT_FILE)
      SourceNames->push_back(Names.substr(Symbol.st_name).split('\0').first);
  }
}

template <class HeaderType, class SegmentType, class SectionType>
void ObjectFileParser::parseMachO(uint32_t SegmentCommand) {
  const uint32_t CommandCount = readRecord<HeaderType>(0).ncmds;
  uint64_t CommandOffset = sizeof(HeaderType);
  for (uint32_t I = 0; I < CommandCount && !IsMalformed; ++I) {
    const auto Command = readRecord<macho::load_command>(CommandOffset);
    IsMalformed |= Command.cmdsize < sizeof Command;
    uint64_t SectionOffset = CommandOffset + sizeof(SegmentType);
    CommandOffset += Command.cmdsize;
    if (Command.cmd != SegmentCommand)
      continue;
    for (; SectionOffset + sizeof(SectionType) <= CommandOffset && !IsMalformed;
         SectionOffset += sizeof(SectionType)) {
      const auto Section = readRecord<SectionType>(SectionOffset);
      if (getFieldText(Section.sectname) == StringRef(shard::MachOShardSection))
        addShardSection(Section.offset, Section.size);
    }
  }
}

void ObjectFileParser::parseCOFF() {
  const auto Header = readRecord<object::coff_file_header>(0);
  uint64_t SectionCount = Header.NumberOfSections;
  uint64_t TableOffset = sizeof Header + Header.SizeOfOptionalHeader;
  const bool IsBigObject = Header.Machine == 0 && SectionCount == UINT16_MAX;
  if (IsBigObject) {
    SectionCount =
        readRecord<object::coff_bigobj_file_header>(0).NumberOfSections;
    TableOffset = sizeof(object::coff_bigobj_file_header);
  }
  for (uint64_t I = 0; I < SectionCount && !IsMalformed; ++I) {
    const auto Section = readRecord<object::coff_section>(
        TableOffset + I * sizeof(object::coff_section));
    if (getFieldText(Section.Name) == StringRef(shard::COFFShardSection))
      addShardSection(Section.PointerToRawData, Section.SizeOfRawData);
  }
}

bool ObjectFileParser::parseObject() {
  switch (llvm::identify_magic(Bytes)) {
  case llvm::file_magic::elf_relocatable: {
    const bool Is64Bit = Bytes[elf::EI_CLASS] == elf::ELFCLASS64;
    if (Bytes[elf::EI_DATA] == elf::ELFDATA2LSB)
      Is64Bit ? parseELF<object::ELF64LE>() : parseELF<object::ELF32LE>();
    else
      Is64Bit ? parseELF<object::ELF64BE>() : parseELF<object::ELF32BE>();
    break;
  }
  case llvm::file_magic::macho_object:
    if (readRecord<uint32_t>(0) == macho::MH_MAGIC_64)
      parseMachO<macho::mach_header_64, macho::segment_command_64,
                 macho::section_64>(macho::LC_SEGMENT_64);
    else if (readRecord<uint32_t>(0) == macho::MH_MAGIC)
      parseMachO<macho::mach_header, macho::segment_command, macho::section>(
          macho::LC_SEGMENT);
    break;
  case llvm::file_magic::coff_object:
    parseCOFF();
    // COFF has no magic number, so an unrelated file can look like a malformed
    // COFF object.
    IsMalformed = false;
    break;
  case llvm::file_magic::bitcode:
  case llvm::file_magic::clang_ast:
    break;
  default:
    return true;
  }
  parseTrailer();
  return !IsMalformed;
}

bool ObjectFileParser::parseArchive() {
  struct MemberHeader {
    char Name[16], UnusedFields[32], Size[10], Terminator[2];
  };
  for (uint64_t Offset = ArchiveMagic.size(); Offset < Bytes.size();) {
    const auto Header = readRecord<MemberHeader>(Offset);
    uint64_t MemberSize = 0;
    if (getFieldText(Header.Size).trim().getAsInteger(10, MemberSize))
      return false;
    // In a BSD archive, "#1/N" means that an N-byte name precedes the contents.
    uint64_t NameSize = 0;
    StringRef Name = getFieldText(Header.Name).trim();
    if (Name.consume_front("#1/") && Name.getAsInteger(10, NameSize))
      return false;
    const StringRef Member = readBytes(Offset + sizeof Header, MemberSize);
    if (IsMalformed ||
        !ObjectFileParser(Member.substr(NameSize), ShardSections).parseObject())
      return false;
    Offset += sizeof Header + llvm::alignTo(MemberSize, 2);
  }
  return true;
}

} // namespace

llvm::Expected<EmbeddedShards> findEmbeddedShards(llvm::MemoryBufferRef File) {
  const StringRef Bytes = File.getBuffer();
  const bool HasMembers = Bytes.starts_with(ArchiveMagic);
  EmbeddedShards Shards;
  Shards.IsArchive = HasMembers || Bytes.starts_with(ThinArchiveMagic);
  ObjectFileParser Parser(Bytes, Shards.Sections);
  if (HasMembers ? Parser.parseArchive() : Parser.parseObject())
    return Shards;
  return support::makeError(Shards.IsArchive ? "the archive is damaged"
                                             : "the object is damaged");
}

std::optional<std::string> readSourceFileName(llvm::MemoryBufferRef Object) {
  const llvm::file_magic Format = llvm::identify_magic(Object.getBuffer());
  if (Format == llvm::file_magic::bitcode ||
      Format == llvm::file_magic::macho_object ||
      Format == llvm::file_magic::coff_object)
    return "";
  std::vector<StringRef> ShardSections, SourceNames;
  ObjectFileParser Parser(Object.getBuffer(), ShardSections, &SourceNames);
  if (!Parser.parseObject() || SourceNames.size() != 1 ||
      !support::hasSourceExtension(SourceNames.front()))
    return std::nullopt;
  return SourceNames.front().str();
}

} // namespace xref::merger::input
