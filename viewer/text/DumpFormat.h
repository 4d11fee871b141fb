//===- DumpFormat.h - Formatting shared by the index and shard dumps ------===//

#ifndef XREF_VIEWER_TEXT_DUMPFORMAT_H
#define XREF_VIEWER_TEXT_DUMPFORMAT_H

#include "format/AnnotationKind.h"
#include "format/Roles.h"

#include "llvm/ADT/StringExtras.h"

#include <cstdint>
#include <string>

namespace xref::text {

/// Returns 16 lowercase hexadecimal digits.
inline std::string formatHash(uint64_t Hash) {
  return llvm::utohexstr(Hash, /*LowerCase=*/true, /*Width=*/16);
}

/// Returns, for example, "reference,call" or "definition -4+20".
inline std::string formatRolesAndExtent(format::RoleSet Roles,
                                        uint32_t BytesBefore,
                                        uint32_t BytesAfter) {
  std::string Text = llvm::join(format::getAllRoleNames(Roles), ",");
  if (format::hasExtent(Roles))
    Text +=
        " -" + std::to_string(BytesBefore) + "+" + std::to_string(BytesAfter);
  return Text;
}

/// Returns, for example, "annotation 1 (0a026869)". The payload is in
/// hexadecimal, so that a kind that this version does not know is complete too.
inline std::string formatAnnotation(format::AnnotationKind Kind,
                                    llvm::StringRef Payload) {
  return "annotation " + std::to_string(std::to_underlying(Kind)) + " (" +
         llvm::toHex(Payload, /*LowerCase=*/true) + ")";
}

} // namespace xref::text

#endif
