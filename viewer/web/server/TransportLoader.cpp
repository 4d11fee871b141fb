//===- TransportLoader.cpp - Load the embedded HTTP transport module ------===//
// ccache:disable, because some versions of ccache do not hash embedded files.

#include "viewer/web/server/TransportLoader.h"

#include "support/AtomicFile.h"
#include "support/Error.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"

#include <cassert>
#include <cstdint>
#include <dlfcn.h>
#include <sys/mman.h>

// #embed is an extension in C++23.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wc23-extensions"
#else
#pragma GCC diagnostic ignored "-Wc++26-extensions"
#endif

namespace xref::web::server {

static constexpr uint8_t ModuleBytes[] = {
#embed XREF_TRANSPORT_MODULE
};

static llvm::Error makeLoadError(const llvm::Twine &Cause) {
  return support::makeError("cannot load the HTTP module: " + Cause);
}

llvm::Expected<ListenFunction> loadTransport() {
  const int FileDescriptor = memfd_create("xref-transport", MFD_CLOEXEC);
  if (FileDescriptor < 0)
    return makeLoadError(llvm::sys::StrError());
  if (const std::error_code Error = support::writeBytes(
          FileDescriptor, llvm::toStringRef(llvm::ArrayRef(ModuleBytes))))
    return makeLoadError(Error.message());

  const std::string Path = "/proc/self/fd/" + std::to_string(FileDescriptor);
  void *Module = dlopen(Path.c_str(), RTLD_NOW);
  if (!Module)
    return makeLoadError(llvm::Twine(dlerror()) +
                         "; on Debian 12, install libcpp-httplib0.11");
  void *EntryPoint = dlsym(Module, "xrefListen");
  assert(EntryPoint && "the module exports xrefListen");
  return reinterpret_cast<ListenFunction>(EntryPoint);
}

} // namespace xref::web::server
