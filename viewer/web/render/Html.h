//===- Html.h - Build HTML in which every interpolated string is escaped --===//

#ifndef XREF_VIEWER_WEB_RENDER_HTML_H
#define XREF_VIEWER_WEB_RENDER_HTML_H

#include "llvm/ADT/StringRef.h"

#include <algorithm>
#include <concepts>
#include <string>
#include <string_view>
#include <utility>

namespace xref::web::render {

/// A compile-time string with \p ArgumentCount "{}" placeholders. It is the
/// only source of markup, so data from an index or a request cannot inject any.
template <size_t ArgumentCount> struct HtmlFormat {
  consteval HtmlFormat(const char *Literal) : Text(Literal) {
    if (std::cmp_not_equal(std::ranges::count(Text, '{'), ArgumentCount))
      throw "the placeholder count differs from the argument count";
  }

  std::string_view Text;
};

class Html {
public:
  Html() = default;
  template <class... Args>
  explicit Html(HtmlFormat<sizeof...(Args)> Format, const Args &...Values) {
    appendFormat(Format, Values...);
  }

  /// Appends \p Format with each placeholder replaced as by append().
  template <class... Args>
  Html &appendFormat(HtmlFormat<sizeof...(Args)> Format,
                     const Args &...Values) {
    std::string_view Markup = Format.Text;
    ((consumeThroughPlaceholder(Markup), append(Values)), ...);
    Buffer += Markup;
    return *this;
  }

  /// Escapes \p Text for element content or a quoted attribute value.
  void append(llvm::StringRef Text);
  void append(const Html &Fragment) { Buffer += Fragment.Buffer; }
  void append(std::integral auto Value) { Buffer += std::to_string(Value); }

  void prepend(const Html &Fragment) { Buffer.insert(0, Fragment.Buffer); }
  void reserve(size_t ByteCount) { Buffer.reserve(ByteCount); }
  bool empty() const { return Buffer.empty(); }
  size_t size() const { return Buffer.size(); }
  std::string takeString() { return std::move(Buffer); }

private:
  /// Appends the text before the first placeholder of \p Markup, and removes
  /// both from \p Markup.
  void consumeThroughPlaceholder(std::string_view &Markup) {
    const size_t Offset = Markup.find('{');
    Buffer += Markup.substr(0, Offset);
    Markup.remove_prefix(Offset + 2);
  }

  std::string Buffer;
};

} // namespace xref::web::render

#endif
