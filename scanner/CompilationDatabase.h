//===- CompilationDatabase.h - Read a compile_commands.json ---------------===//

#ifndef XREF_SCANNER_COMPILATIONDATABASE_H
#define XREF_SCANNER_COMPILATIONDATABASE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace xref::scanner {

struct CompileCommand {
  /// Absolute paths with no "." or ".." component. Output is the object file;
  /// the path of its shard is Output + ".xref".
  std::string Directory, Source, Output;
  /// Never empty. The first is the compiler, not a launcher such as ccache.
  std::vector<std::string> Arguments;
};

/// Returns the commands in the database \p Path that compile C, C++ or a
/// dialect of them. No two have the same Output.
llvm::Expected<std::vector<CompileCommand>>
readCompileCommands(llvm::StringRef Path);

} // namespace xref::scanner

#endif
