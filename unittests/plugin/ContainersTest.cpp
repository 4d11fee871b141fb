//===- ContainersTest.cpp - Property tests of the plugin's containers -----===//

#include "plugin/chunk/ChunkEncoder.h"
#include "plugin/model/PerFileVector.h"
#include "plugin/model/PointerMap.h"
#include "shard.pb.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>

namespace xref::plugin {
namespace {

uint32_t generateBelow(uint32_t Limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0U, Limit));
}

RC_GTEST_PROP(ChunkEncoderTest, MatchesProtobufSerialization, ()) {
  using proto::Chunk;
  chunk::ChunkEncoder Encoder;
  for (int ChunkIndex = 0; ChunkIndex < 3; ++ChunkIndex) {
    const uint32_t Count = generateBelow(2) ? generateBelow(300) : 0;
    Chunk Expected;
    chunk::ColumnWriter Keys =
        Encoder.beginField(Chunk::kSymbolKeysFieldNumber, Count * 8);
    chunk::ColumnWriter Names =
        Encoder.beginField(Chunk::kSymbolNamesFieldNumber, Count * 3);
    chunk::ColumnWriter Extents = Encoder.beginField(
        Chunk::kExtentsFieldNumber, Count * support::MaxVarint32Bytes);
    for (uint32_t I = 0; I < Count; ++I) {
      // Values next to a power of two cover each change in a varint's length.
      const uint32_t Value = (1U << generateBelow(32)) + generateBelow(3) - 1;
      Extents.writeVarint(Value);
      Expected.add_extents(Value);
      Keys.writeFixed64(uint64_t{Value} << 20);
      Expected.add_symbol_keys(uint64_t{Value} << 20);
      const std::string Name(generateBelow(3), 'x');
      Names.writeString(Name);
      *Expected.mutable_symbol_names() += Name + '\0';
    }
    Encoder.endField(Chunk::kSymbolKeysFieldNumber, Keys);
    Encoder.endField(Chunk::kSymbolNamesFieldNumber, Names);
    Encoder.endField(Chunk::kExtentsFieldNumber, Extents);
    RC_ASSERT(Encoder.serializeChunk().str() == Expected.SerializeAsString());
  }
}

TEST(ChunkEncoderTest, AcceptsAFieldNumberOutsideTheSchema) {
  constexpr unsigned FieldNumber = 100;
  chunk::ChunkEncoder Encoder;
  chunk::ColumnWriter Column = Encoder.beginField(FieldNumber, 1);
  Column.writeVarint(7);
  Encoder.endField(FieldNumber, Column);
  EXPECT_EQ(Encoder.serializeChunk().str(), "\xa2\x06\x01\x07");
}

RC_GTEST_PROP(PointerMapTest, FindsKeysInsertedSinceClear, ()) {
  static const std::vector<char> Memory(1U << 20);
  model::PointerMap Map;
  std::map<const void *, uint32_t> Expected;
  Map.reserve(generateBelow(8));
  for (uint32_t Value = 1; Value < 300; ++Value) {
    if (generateBelow(150) == 0) {
      Map.clear();
      Expected.clear();
    }
    const void *Key = &Memory[generateBelow(16) << 16 | generateBelow(16) * 40];
    const model::PointerMap::Slot Slot = Map.find(Key);
    RC_ASSERT((Slot ? model::toUnderlying(Map[Slot]) : 0) == Expected[Key]);
    if (!Slot) {
      Map.insert(Key, model::SymbolIdx{Value});
      Expected[Key] = Value;
    }
  }
}

RC_GTEST_PROP(PerFileVectorTest, KeepsInsertionOrderPerFile, ()) {
  model::PerFileVector<uint32_t> Items(0);
  std::map<uint32_t, std::vector<uint32_t>> Expected;
  for (uint32_t Item = 0, File = 0; Item < 100; ++Item) {
    File = generateBelow(4) ? File : generateBelow(12);
    Items.addItem(model::FileIdx{File}, Item);
    Expected[File].push_back(Item);
    const uint32_t QueryFile = generateBelow(14);
    RC_ASSERT(Items.getFileItems(model::FileIdx{QueryFile}).vec() ==
              Expected[QueryFile]);
  }
}

} // namespace
} // namespace xref::plugin
