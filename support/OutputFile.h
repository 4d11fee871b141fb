//===- OutputFile.h - Write a command's output file -----------------------===//

#ifndef XREF_SUPPORT_OUTPUTFILE_H
#define XREF_SUPPORT_OUTPUTFILE_H

#include "support/AtomicFile.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace xref::support {

/// Replaces \p Path atomically, and removes the temporary files that killed
/// writers of \p Path left behind. The error names \p Path.
llvm::Error replaceFile(llvm::StringRef Path, const FileWriter &Write);

/// Like replaceFile, for a path that the user gave: "-" is standard output, and
/// a pipe or device is written in place.
llvm::Error
writeOutput(llvm::StringRef Path,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

} // namespace xref::support

#endif
