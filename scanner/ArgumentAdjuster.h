//===- ArgumentAdjuster.h - Convert a compile command to a parse command --===//

#ifndef XREF_SCANNER_ARGUMENTADJUSTER_H
#define XREF_SCANNER_ARGUMENTADJUSTER_H

#include "scanner/CompilationDatabase.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace xref::scanner {

/// Returns Clang arguments, without the program name, that parse the source of
/// \p Command. They write no file, load no plugin and name no response file.
llvm::Expected<std::vector<std::string>>
buildSyntaxOnlyArguments(const CompileCommand &Command);

struct RejectedArgument {
  std::string Spelling;
  /// Clang has no such option for any target or language.
  bool IsUnknownOption = false;
};

/// Returns the elements of \p Arguments that the driver errors in
/// \p ClangOutput refer to, at most one for each error.
std::vector<RejectedArgument>
findRejectedArguments(llvm::ArrayRef<std::string> Arguments,
                      llvm::StringRef ClangOutput);

} // namespace xref::scanner

#endif
