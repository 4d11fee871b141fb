//===- FileTypes.h - Classify files by their extension --------------------===//
// Included by the plugin, so it does not use LLVM.

#ifndef XREF_SUPPORT_FILETYPES_H
#define XREF_SUPPORT_FILETYPES_H

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace xref::support {

/// Returns whether the file name in \p Path ends in a dot and one of
/// \p Extensions, compared case-sensitively.
inline bool hasExtension(std::string_view Path,
                         std::initializer_list<std::string_view> Extensions) {
  const size_t DotOffset = Path.rfind('.');
  return DotOffset != std::string_view::npos &&
         std::ranges::find(Extensions, Path.substr(DotOffset + 1)) !=
             Extensions.end();
}

/// Returns whether Clang's driver compiles \p Path as C, C++ or a dialect.
inline bool hasSourceExtension(std::string_view Path) {
  return hasExtension(Path,
                      {"c", "cc", "cpp", "cxx", "c++", "cp", "C", "CC", "CPP",
                       "cu", "ccm", "ixx", "cppm", "cxxm", "c++m", "m", "mm"});
}

inline bool hasHeaderExtension(std::string_view Path) {
  return hasExtension(Path, {"h", "hh", "hpp", "hxx", "h++", "H", "HH", "HPP",
                             "HXX", "inl", "ipp", "tcc", "tpp", "cuh"});
}

inline bool hasAssemblyExtension(std::string_view Path) {
  return hasExtension(Path, {"s", "S", "asm", "ASM"});
}

} // namespace xref::support

#endif
