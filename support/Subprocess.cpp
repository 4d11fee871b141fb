//===- Subprocess.cpp - Run a program and capture its output --------------===//
// llvm::sys::ExecuteAndWait cannot set a working directory or read from a pipe,
// and its timeout uses alarm(2), which threads cannot share.

#include "support/Subprocess.h"

#include "support/AtomicFile.h"
#include "support/Error.h"

#include "llvm/Support/Errno.h"

#include <array>
#include <cassert>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <utility>

namespace xref::support {
namespace {

class UniqueDescriptor {
public:
  explicit UniqueDescriptor(int Value = -1) : Value(Value) {}
  UniqueDescriptor(const UniqueDescriptor &) = delete;
  ~UniqueDescriptor() { reset(); }

  int get() const { return Value; }
  void reset(int NewValue = -1) {
    if (Value >= 0)
      close(Value);
    Value = NewValue;
  }

private:
  int Value;
};

struct Pipe {
  Pipe() {
    int Ends[2] = {-1, -1};
    IsOpen = pipe2(Ends, O_CLOEXEC) == 0;
    ReadEnd.reset(Ends[0]);
    WriteEnd.reset(Ends[1]);
  }

  UniqueDescriptor ReadEnd, WriteEnd;
  bool IsOpen = false;
};

/// Returns 0 or an errno value. \p Streams become descriptors 0, 1 and 2.
int spawnProcess(llvm::ArrayRef<std::string> Arguments,
                 llvm::StringRef WorkingDirectory, std::array<int, 3> Streams,
                 pid_t &ProcessId) {
  std::vector<char *> Argv;
  for (const std::string &Argument : Arguments)
    Argv.push_back(const_cast<char *>(Argument.c_str()));
  Argv.push_back(nullptr);

  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  for (int Target = 0; Target < 3; ++Target)
    posix_spawn_file_actions_adddup2(&Actions, Streams[Target], Target);
  if (!WorkingDirectory.empty())
    posix_spawn_file_actions_addchdir_np(&Actions,
                                         WorkingDirectory.str().c_str());
  const int ErrorNumber = posix_spawnp(&ProcessId, Argv[0], &Actions, nullptr,
                                       Argv.data(), environ);
  posix_spawn_file_actions_destroy(&Actions);
  return ErrorNumber;
}

using Clock = std::chrono::steady_clock;

/// Reads both pipes to their end. Returns 0, ETIMEDOUT or another errno value.
int readOutput(const Pipe &Output, const Pipe &ErrorOutput,
               std::optional<Clock::time_point> Deadline,
               ProcessResult &Result) {
  std::array<pollfd, 2> Sources{{{Output.ReadEnd.get(), POLLIN, 0},
                                 {ErrorOutput.ReadEnd.get(), POLLIN, 0}}};
  const std::array Destinations{&Result.Output, &Result.ErrorOutput};
  std::vector<char> Buffer(64 << 10);
  while (Sources[0].fd >= 0 || Sources[1].fd >= 0) {
    int PollTimeout = -1;
    if (Deadline) {
      PollTimeout =
          std::chrono::ceil<std::chrono::milliseconds>(*Deadline - Clock::now())
              .count();
      if (PollTimeout <= 0)
        return ETIMEDOUT;
    }
    if (poll(Sources.data(), Sources.size(), PollTimeout) < 0) {
      if (errno != EINTR)
        return errno;
      continue;
    }
    for (auto [Source, Destination] : llvm::zip(Sources, Destinations)) {
      if (!Source.revents)
        continue;
      const ssize_t ByteCount = llvm::sys::RetryAfterSignal(
          -1, read, Source.fd, Buffer.data(), Buffer.size());
      if (ByteCount < 0)
        return errno;
      Destination->append(Buffer.data(), ByteCount);
      if (ByteCount == 0)
        Source.fd = -1;
    }
  }
  return 0;
}

/// Waits until the process has exited, without reaping it. Returns 0 or
/// ETIMEDOUT. The process has closed its output, so it has usually exited.
int waitForExit(pid_t ProcessId, Clock::time_point Deadline) {
  while (true) {
    siginfo_t Status = {};
    if (waitid(P_PID, ProcessId, &Status, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        Status.si_pid != 0)
      return 0;
    if (Clock::now() >= Deadline)
      return ETIMEDOUT;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

} // namespace

llvm::Expected<ProcessResult> runProcess(llvm::ArrayRef<std::string> Arguments,
                                         const ProcessOptions &Options) {
  assert(!Arguments.empty() && "the first argument names the program");
  const auto MakeRunError = [&](int ErrorNumber) {
    return makeError("cannot run " + Arguments[0] +
                     (Options.WorkingDirectory.empty() ? "" : " in ") +
                     Options.WorkingDirectory + ": " +
                     llvm::sys::StrError(ErrorNumber));
  };
  // Unlike a pipe, a file accepts all input before the process reads any.
  const UniqueDescriptor Input(memfd_create("stdin", MFD_CLOEXEC));
  Pipe Output, ErrorOutput;
  if (Input.get() < 0 || !Output.IsOpen || !ErrorOutput.IsOpen ||
      writeAtOffset(Input.get(), 0, Options.StandardInput))
    return MakeRunError(errno);

  pid_t ProcessId = 0;
  if (const int ErrorNumber = spawnProcess(
          Arguments, Options.WorkingDirectory,
          {Input.get(), Output.WriteEnd.get(),
           (Options.MergesErrorOutput ? Output : ErrorOutput).WriteEnd.get()},
          ProcessId))
    return MakeRunError(ErrorNumber);
  Output.WriteEnd.reset();
  ErrorOutput.WriteEnd.reset();

  ProcessResult Result;
  std::optional<Clock::time_point> Deadline;
  if (Options.Timeout)
    Deadline = Clock::now() + *Options.Timeout;
  int WaitError = readOutput(Output, ErrorOutput, Deadline, Result);
  if (!WaitError && Deadline)
    WaitError = waitForExit(ProcessId, *Deadline);
  if (WaitError)
    kill(ProcessId, SIGKILL);
  int WaitStatus = -1;
  llvm::sys::RetryAfterSignal(-1, waitpid, ProcessId, &WaitStatus, 0);
  Result.HasTimedOut = WaitError == ETIMEDOUT;
  if (WaitError && !Result.HasTimedOut)
    return MakeRunError(WaitError);
  Result.IsSuccess = !WaitError && WaitStatus == 0;
  return Result;
}

} // namespace xref::support
