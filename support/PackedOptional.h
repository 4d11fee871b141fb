//===- PackedOptional.h - An optional 32-bit index in 32 bits -------------===//

#ifndef XREF_SUPPORT_PACKEDOPTIONAL_H
#define XREF_SUPPORT_PACKEDOPTIONAL_H

#include <cassert>
#include <compare>
#include <cstdint>
#include <optional>
#include <utility>

namespace xref::support {

/// A std::optional of the enum \p Idx, for large arrays and for records that
/// are hashed as bytes. It cannot hold UINT32_MAX. An empty value sorts first.
template <class Idx> class PackedOptional {
public:
  constexpr PackedOptional() = default;
  constexpr PackedOptional(Idx Value) : Code(std::to_underlying(Value) + 1) {
    assert(Code != 0 && "the largest index is reserved");
  }
  constexpr PackedOptional(std::optional<Idx> Value)
      : PackedOptional(Value ? PackedOptional(*Value) : PackedOptional()) {}

  /// The serialised form: 0 if empty, otherwise the index plus 1.
  constexpr uint32_t getCode() const { return Code; }
  static constexpr PackedOptional fromCode(uint32_t Code) {
    PackedOptional Result;
    Result.Code = Code;
    return Result;
  }

  constexpr explicit operator bool() const { return Code != 0; }
  constexpr Idx operator*() const {
    assert(Code != 0 && "dereferenced an empty PackedOptional");
    return Idx{Code - 1};
  }
  constexpr std::optional<Idx> toOptional() const {
    return Code ? std::optional(**this) : std::nullopt;
  }
  auto operator<=>(const PackedOptional &) const = default;

private:
  uint32_t Code = 0;
};

} // namespace xref::support

#endif
