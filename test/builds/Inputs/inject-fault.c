// An LD_PRELOAD library that makes the plugin crash when it calls a function.
//
// SYMBOL is the function's mangled name, as a string. FAULT is the expression
// that crashes. The first $SKIPPED_CALL_COUNT calls from the plugin, and all
// calls from elsewhere, are forwarded to the real function.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

// Forwards up to six integer arguments and a result of up to two words.
typedef struct {
  void *Words[2];
} Result;
typedef Result Function(void *, void *, void *, void *, void *, void *);

int overflowStack(void) { return overflowStack() + 1; }

static int isInPlugin(void *Address) {
  Dl_info Info;
  return dladdr(Address, &Info) && strstr(Info.dli_fname, "/xref-22.so");
}

Function interceptCall __asm__(SYMBOL);
Result interceptCall(void *Arg1, void *Arg2, void *Arg3, void *Arg4, void *Arg5,
                     void *Arg6) {
  static int CallCount;
  const char *SkippedCallCount = getenv("SKIPPED_CALL_COUNT");
  if (isInPlugin(__builtin_return_address(0)) &&
      CallCount++ == (SkippedCallCount ? atoi(SkippedCallCount) : 0))
    (void)(FAULT);
  Function *RealFunction = (Function *)dlsym(RTLD_NEXT, SYMBOL);
  // The plugin's own dependencies are loaded with RTLD_LOCAL.
  if (!RealFunction)
    RealFunction = (Function *)dlsym(dlopen("libzstd.so.1", RTLD_LAZY), SYMBOL);
  return RealFunction(Arg1, Arg2, Arg3, Arg4, Arg5, Arg6);
}
