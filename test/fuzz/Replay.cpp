//===- Replay.cpp - Run a harness on saved inputs, without libFuzzer ------===//

#include "test/fuzz/Exercise.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MemoryBuffer.h"

int main(int Argc, char **Argv) {
  LLVMFuzzerInitialize(&Argc, &Argv);
  const llvm::ExitOnError ExitOnErr;
  for (const char *Path : llvm::ArrayRef(Argv + 1, Argc - 1)) {
    const auto Buffer =
        ExitOnErr(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(Path)));
    LLVMFuzzerTestOneInput(Buffer->getBuffer().bytes_begin(),
                           Buffer->getBufferSize());
  }
}
