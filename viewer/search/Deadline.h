//===- Deadline.h - The time at which a search is abandoned ---------------===//

#ifndef XREF_VIEWER_SEARCH_DEADLINE_H
#define XREF_VIEWER_SEARCH_DEADLINE_H

#include "support/Error.h"

#include <chrono>
#include <optional>

namespace xref::search {

class Deadline {
public:
  /// Never expires.
  Deadline() = default;
  explicit Deadline(std::chrono::seconds Timeout)
      : ExpirationTime(Clock::now() + Timeout) {}

  bool hasExpired() const {
    return ExpirationTime && Clock::now() > *ExpirationTime;
  }

  /// Returns the error to show to the user if the deadline has expired.
  llvm::Error checkTimeout() const {
    if (!hasExpired())
      return llvm::Error::success();
    return support::makeError(
        "the search timed out; add a word or a path: term to the query, or "
        "use 'xref search', which has no timeout");
  }

private:
  using Clock = std::chrono::steady_clock;

  std::optional<Clock::time_point> ExpirationTime;
};

} // namespace xref::search

#endif
