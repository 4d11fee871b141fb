//===- IndexMigration.h - Open an index of any released version -----------===//
// This directory has all the code that knows an earlier version of a format.
// Shards need no conversion: version 1 is version 2 without annotations.

#ifndef XREF_FORMAT_MIGRATION_INDEXMIGRATION_H
#define XREF_FORMAT_MIGRATION_INDEXMIGRATION_H

#include "format/index/IndexReader.h"

namespace xref::migration {

/// An index of an earlier version is converted in memory, which reads all of
/// it. The file is not modified.
llvm::Expected<std::unique_ptr<index::IndexReader>>
openIndex(llvm::StringRef Path);

} // namespace xref::migration

#endif
