//===- GccDefaults.h - Query GCC's default standard and C++ library -------===//
// GCC 16 defaults to C23 and C++20 and has its own libstdc++. With its own
// defaults, Clang would parse a different program from the one that was built.

#ifndef XREF_SCANNER_GCCDEFAULTS_H
#define XREF_SCANNER_GCCDEFAULTS_H

#include "scanner/CompilationDatabase.h"
#include "support/ConcurrentCache.h"

#include "llvm/ADT/ArrayRef.h"

#include <compare>
#include <string>
#include <vector>

namespace xref::scanner {

/// Clang flags that reproduce a GCC's defaults. They must precede the compile
/// command's own arguments.
struct GccDefaultFlags {
  std::vector<std::string> StandardFlags, LibraryFlags;
};

/// Caches the defaults of each compiler and language. Thread-safe.
class GccDefaults {
public:
  /// Returns the flags for the defaults that \p Arguments, the expanded
  /// arguments of \p Command, do not override. There are none unless the
  /// compiler is a GCC in a directory of PATH: a compilation database is
  /// untrusted, so no other program that it names is run.
  GccDefaultFlags getFlags(const CompileCommand &Command,
                           llvm::ArrayRef<std::string> Arguments) const;

private:
  struct CacheKey {
    std::string Compiler;
    bool IsCxx = false;

    auto operator<=>(const CacheKey &) const = default;
  };

  support::ConcurrentCache<CacheKey, GccDefaultFlags> FlagCache;
};

} // namespace xref::scanner

#endif
