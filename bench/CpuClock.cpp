//===- CpuClock.cpp - Make -ftime-trace measure CPU time ------------------===//
// The benchmark preloads this library into Clang. Wall-clock timers would also
// count the time during which other processes are scheduled.

#include <ctime>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] int
clock_gettime(clockid_t Clock, timespec *Time) noexcept {
  return syscall(SYS_clock_gettime,
                 Clock == CLOCK_MONOTONIC ? CLOCK_THREAD_CPUTIME_ID : Clock,
                 Time);
}
// NOLINTEND(readability-identifier-naming)
