//===- LibstdcxxCompat.cpp - Define the symbols that libstdc++ 12 lacks ---===//
// A plugin uses the libstdc++ of the Clang that loads it, which may be older
// than the one that it was built against.

#include <string>

#if _GLIBCXX_RELEASE > 12
template void std::string::_M_replace_cold(char *, size_t, const char *, size_t,
                                           size_t);
#endif
