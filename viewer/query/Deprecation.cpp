//===- Deprecation.cpp - Find the deprecated attribute of a symbol --------===//

#include "viewer/query/Deprecation.h"

#include "annotations.pb.h"
#include "format/index/AnnotationBlock.h"
#include "support/Algorithm.h"
#include "viewer/query/Refs.h"

#include <algorithm>
#include <functional>

namespace xref::query {

/// \p Declarations are those of one symbol in the annotation's file, sorted.
static bool isAnnotationOf(const index::AnnotationRecord &Annotation,
                           llvm::ArrayRef<Occurrence> Declarations) {
  return Annotation.Symbols.size() == 1 &&
         Annotation.Symbols.front().Symbol == Declarations.front().Target.Idx &&
         std::ranges::binary_search(Declarations, Annotation.Offset, {},
                                    &Occurrence::Offset);
}

std::optional<std::string> findDeprecationMessage(const IndexSnapshot &Snapshot,
                                                  Symbol Sym) {
  std::optional<std::string> Message;
  const Occurrences Declarations = findSymbolDeclarations(Snapshot, Sym);
  for (const llvm::ArrayRef<Occurrence> FileDeclarations :
       support::groupConsecutive(llvm::ArrayRef(Declarations),
                                 std::mem_fn(&Occurrence::File)))
    index::forEachAnnotation(
        Snapshot.getReader(), FileDeclarations.front().File,
        format::AnnotationKind::Deprecation,
        [&](const index::AnnotationRecord &Annotation, uint32_t) {
          proto::Deprecation Payload;
          if ((!Message || Message->empty()) &&
              isAnnotationOf(Annotation, FileDeclarations) &&
              Payload.ParseFromArray(
                  Annotation.Payload.data(),
                  static_cast<int>(Annotation.Payload.size())))
            Message = Payload.message();
        });
  return Message;
}

} // namespace xref::query
