//===- CallbackTimer.h - Sum the time of all callbacks, for -ftime-trace --===//
// An llvm::TimeTraceScope costs a hundred times as much as a typical callback,
// so callbacks do not get events of their own.

#ifndef XREF_PLUGIN_RUNTIME_CALLBACKTIMER_H
#define XREF_PLUGIN_RUNTIME_CALLBACKTIMER_H

#include "llvm/Support/Compiler.h"
#include "llvm/Support/TimeProfiler.h"

#include <algorithm>
#include <cstdint>
#include <ctime>

namespace xref::plugin::runtime {

class CallbackTimer {
public:
  /// Adds its lifetime to the timer, minus the cost of reading the clock.
  class Scope {
  public:
    explicit Scope(CallbackTimer &Timer) : Timer(Timer) {
      if (LLVM_UNLIKELY(Timer.IsEnabled)) {
        const int64_t CalibrationTime = getMonotonicNanoseconds();
        const int64_t StartTime = getMonotonicNanoseconds();
        const int64_t ClockOverhead = StartTime - CalibrationTime;
        Timer.ElapsedNanoseconds -= StartTime + ClockOverhead;
      }
    }
    Scope(const Scope &) = delete;
    ~Scope() {
      if (LLVM_UNLIKELY(Timer.IsEnabled))
        Timer.ElapsedNanoseconds += getMonotonicNanoseconds();
    }

  private:
    CallbackTimer &Timer;
  };

  /// Returns 0 without -ftime-trace.
  int64_t getElapsedMicroseconds() const {
    return std::max<int64_t>(ElapsedNanoseconds, 0) / 1000;
  }

private:
  LLVM_ATTRIBUTE_NOINLINE static int64_t getMonotonicNanoseconds() {
    timespec Time;
    clock_gettime(CLOCK_MONOTONIC_RAW, &Time);
    return Time.tv_sec * int64_t{1'000'000'000} + Time.tv_nsec;
  }

  bool IsEnabled = llvm::timeTraceProfilerEnabled();
  int64_t ElapsedNanoseconds = 0;
};

} // namespace xref::plugin::runtime

#endif
