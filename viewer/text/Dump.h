//===- Dump.h - Print the contents of an index or a shard -----------------===//

#ifndef XREF_VIEWER_TEXT_DUMP_H
#define XREF_VIEWER_TEXT_DUMP_H

#include "format/shard/ShardReader.h"
#include "viewer/query/IndexSnapshot.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace xref::text {

/// The output does not depend on how units and chunks are numbered, so two
/// indexes that give the same query results have the same dump. Returns an
/// error if the index is corrupt.
llvm::Error dumpIndex(const query::IndexSnapshot &Snapshot,
                      llvm::raw_ostream &Out);

/// Chunks that are in a store are listed but not read. Returns decodeChunk()'s
/// error if a chunk is corrupt.
llvm::Error dumpShard(const shard::Shard &Unit, llvm::raw_ostream &Out);

} // namespace xref::text

#endif
