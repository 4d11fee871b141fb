//===- Loader.cpp - Load the plugin that matches the running Clang --------===//
// Clang has no stable ABI, so a plugin built for another major version would
// crash the compiler. This file therefore uses no Clang or LLVM header.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <dlfcn.h>
#include <string>
#include <string_view>
#include <unistd.h>

extern "C" {
/// clang-tidy treats every plugin as a static analyzer plugin, and warns unless
/// this string equals its own version.
// NOLINTNEXTLINE(readability-identifier-naming)
[[gnu::visibility("default")]] char clang_analyzerAPIVersionString[64];
/// The CPU time spent loading the plugin, which it reports to -ftime-trace.
[[gnu::visibility("default")]] int64_t XrefLoadMicroseconds;
}

namespace {

/// Returns a version such as "19.1.7", or "" if this process is not Clang.
std::string getClangVersion() {
  auto *GetClangFullVersion = reinterpret_cast<std::string (*)()>(
      dlsym(RTLD_DEFAULT, "_ZN5clang19getClangFullVersionB5cxx11Ev"));
  if (!GetClangFullVersion)
    return "";
  const std::string FullVersion = GetClangFullVersion();
  constexpr std::string_view Label = "clang version ";
  const size_t LabelOffset = FullVersion.find(Label);
  if (LabelOffset == std::string::npos)
    return "";
  const size_t Begin = LabelOffset + Label.size();
  return FullVersion.substr(Begin, FullVersion.find(' ', Begin) - Begin);
}

/// Returns the directory of this library, with symbolic links resolved and a
/// trailing slash.
std::string getLoaderDirectory() {
  Dl_info Info;
  if (!dladdr(reinterpret_cast<void *>(&getLoaderDirectory), &Info))
    return "";
  char *RealPath = realpath(Info.dli_fname, nullptr);
  const std::string Path = RealPath ? RealPath : Info.dli_fname;
  std::free(RealPath);
  return Path.substr(0, Path.rfind('/') + 1);
}

/// `xref scan` and `xref flags` parse the prefix of this line.
void reportLoadFailure(const std::string &Reason) {
  std::fprintf(stderr, "xref: not indexing: %s\n", Reason.c_str());
}

void loadPlugin() {
  const std::string Version = getClangVersion();
  Version.copy(clang_analyzerAPIVersionString,
               sizeof clang_analyzerAPIVersionString - 1);
  const long MajorVersion = std::strtol(Version.c_str(), nullptr, 10);
  if (MajorVersion == 0)
    return reportLoadFailure("this compiler is not a Clang that can load the "
                             "plugin; use 'xref scan'");
  const std::string Suffix = std::to_string(MajorVersion);
  const std::string Path = getLoaderDirectory() + "xref-" + Suffix + ".so";
  // The plugin is linked with -z now, so a symbol that this Clang lacks fails
  // here rather than during the compile. RTLD_LAZY applies to protobuf.
  if (dlopen(Path.c_str(), RTLD_LAZY | RTLD_LOCAL))
    return;
  if (access(Path.c_str(), F_OK) == 0)
    reportLoadFailure(std::string(dlerror()) +
                      "; build xref against this Clang");
  else
    reportLoadFailure("no plugin for Clang " + Suffix + "; install libclang-" +
                      Suffix + "-dev and llvm-" + Suffix +
                      "-dev, then build xref again");
}

[[gnu::constructor]] void initializeLoader() {
  const std::clock_t StartTime = std::clock();
  loadPlugin();
  XrefLoadMicroseconds =
      (std::clock() - StartTime) * 1'000'000 / CLOCKS_PER_SEC;
}

} // namespace
