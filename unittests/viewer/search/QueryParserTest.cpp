//===- QueryParserTest.cpp - Table-driven tests of the query parser -------===//

#include "viewer/search/QueryParser.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

namespace xref::search {
namespace {

/// Returns "FIELD:QUALIFIER<TEXT>" for a word, and query syntax in place of the
/// angle brackets for the other kinds. The field full: is omitted.
std::string formatTerm(const Term &QueryTerm) {
  std::string Prefix;
  if (QueryTerm.Field != SearchField::Full)
    Prefix = FieldNames[std::to_underlying(QueryTerm.Field)].str() + ":";
  Prefix += QueryTerm.Qualifier;
  const std::string &Text = QueryTerm.Text;
  const std::string Distance = "~" + std::to_string(QueryTerm.Distance);
  switch (QueryTerm.Kind) {
  case TermKind::Word:
    return Prefix + "<" + Text + ">";
  case TermKind::Phrase:
    return Prefix + "\"" + Text + "\"" + Distance;
  case TermKind::Regex:
    return Prefix + "/" + Text + "/";
  case TermKind::Fuzzy:
    return Prefix + "<" + Text + ">" + Distance;
  case TermKind::Range:
    return Prefix + (QueryTerm.IncludesLowerBound ? "[" : "{") + Text + "," +
           QueryTerm.UpperBound + (QueryTerm.IncludesUpperBound ? "]" : "}");
  }
  return "invalid kind";
}

/// Marks an optional clause with '?' and an excluded one with '-'.
std::string formatSubclauses(const Clause &Group) {
  std::vector<std::string> Clauses;
  for (const Clause &Subclause : Group.Subclauses) {
    std::string Text;
    if (Subclause.Requirement == ClauseRequirement::Optional)
      Text = "?";
    else if (Subclause.Requirement == ClauseRequirement::Excluded)
      Text = "-";
    Text += Subclause.LeafTerm ? formatTerm(*Subclause.LeafTerm)
                               : "(" + formatSubclauses(Subclause) + ")";
    Clauses.push_back(Text);
  }
  return llvm::join(Clauses, " ");
}

/// Returns the clauses or the error message.
std::string parseAndFormat(const std::vector<QueryInput> &Inputs) {
  llvm::Expected<Clause> RootClause = parseQuery(Inputs);
  if (!RootClause)
    return llvm::toString(RootClause.takeError());
  return formatSubclauses(Inputs.size() == 1 ? RootClause->Subclauses.front()
                                             : *RootClause);
}

struct QueryCase {
  std::string Query, ExpectedResult;
};

void checkQueries(const std::vector<QueryCase> &Cases) {
  for (const auto &[Query, ExpectedResult] : Cases)
    EXPECT_EQ(parseAndFormat({{SearchField::Full, Query}}), ExpectedResult)
        << Query;
}

std::string repeatText(const std::string &Text, size_t Count) {
  return llvm::join(std::vector(Count, Text), "");
}

TEST(QueryParserTest, ParsesTerms) {
  checkQueries({
      {"draw", "<draw>"},
      {"  draw  ", "<draw>"},
      {"draw()", "<draw>"},
      {"draw^4", "<draw>"},
      {R"(p\-\>next)", "<p->next>"},
      {R"(a\ b)", "<a b>"},
      {R"(a\*)", "<a*>"},
      {R"(a\)", R"(<a\>)"},
      {"TODO:", "<TODO:>"},
      {"std::vector", "<std::vector>"},
      {"/usr/include", "</usr/include>"},
      {R"("a b")", R"("a b"~0)"},
      {R"("a b"~5)", R"("a b"~5)"},
      {R"("a \" b")", R"("a " b"~0)"},
      {"dra*", "/dra.*/"},
      {"dr?w", "/dr.w/"},
      {"*.h", R"(/.*\.h/)"},
      {"/dr[ae]w/", "/dr[ae]w/"},
      {"/^draw$/", "/draw/"},
      {R"(/a\$/)", R"(/a\$/)"},
      {R"(/a\/b/)", R"(/a\/b/)"},
      {"drew~", "<drew>~2"},
      {"drew~1", "<drew>~1"},
      {"drew~9", "<drew>~2"},
      {"drew~0.8", "<drew>~2"},
      {"[a TO c]", "[a,c]"},
      {"{a TO c]", "{a,c]"},
      {"[a TO *}", "[a,*}"},
  });
}

TEST(QueryParserTest, ParsesFieldsAndQualifiers) {
  checkQueries({
      {"refs:a b", "refs:<a> <b>"},
      {"defs: a", "defs:<a>"},
      {"path:(a b)", "(path:<a> path:<b>)"},
      {"path:(a type:c)", "(path:<a> type:<c>)"},
      {R"(hist:"a b")", R"(hist:"a b"~0)"},
      {"refs:ui::Widget::draw", "refs:ui::Widget::<draw>"},
      {"refs:(::draw)", "(refs:::<draw>)"},
      {"defs:Widget::dr*", "defs:Widget::/dr.*/"},
      {"defs:Widget::~Widget", "defs:Widget::<~Widget>"},
      {"defs:Widget::operator()", "defs:Widget::<operator()>"},
  });
}

TEST(QueryParserTest, ParsesOperators) {
  checkQueries({
      {"a b", "<a> <b>"},
      {"a AND b", "<a> <b>"},
      {"+a && +b", "<a> <b>"},
      {"a OR b", "?<a> ?<b>"},
      {"a || b", "?<a> ?<b>"},
      {"a -b !c NOT d", "<a> -<b> -<c> -<d>"},
      {"a b OR c", "<a> ?<b> ?<c>"},
      {"a OR b AND c", "?<a> <b> <c>"},
      {"-a OR b", "-<a> ?<b>"},
      {"a (b OR c)", "<a> (?<b> ?<c>)"},
      {"a NOT(b c)^2", "<a> -(<b> <c>)"},
      {"a or ORDER NOTE", "<a> <or> <ORDER> <NOTE>"},
  });
}

TEST(QueryParserTest, ReportsErrors) {
  const std::vector<QueryCase> Cases = {
      {"", "there is nothing to search for"},
      {"a ( )", "there is nothing to search for"},
      {"(a", "a '(' is not closed"},
      {"a)", "a ')' has no matching '('"},
      {"\"a", "a quote is not closed"},
      {"a OR", "an operator lacks an operand"},
      {"AND a", "an operator lacks an operand"},
      {"a -", "an operator lacks an operand"},
      {"refs:", "expected a term after 'refs:'"},
      {"ref:a", "unknown field 'ref'"},
      {"[a c]", "a range has the form [a TO b]"},
      {"{a TO c", "a range has the form [a TO b]"},
      {repeatText("a", 1001), "it is longer than 1000 bytes"},
      {repeatText("a ", 33), "it has more than 32 terms"},
      {repeatText("(", 17) + "a" + repeatText(")", 17),
       "groups are nested more than 16 levels deep"},
  };
  for (const auto &[Query, ExpectedPrefix] : Cases) {
    const std::string Message = parseAndFormat({{SearchField::Full, Query}});
    EXPECT_TRUE(Message.starts_with("bad query: " + ExpectedPrefix))
        << Query << " gives " << Message;
  }
}

TEST(QueryParserTest, AcceptsQueriesAtTheLimits) {
  for (const std::string &Query :
       {repeatText("a", 1000), repeatText("a ", 32),
        repeatText("(", 16) + "a" + repeatText(")", 16)})
    EXPECT_FALSE(
        parseAndFormat({{SearchField::Full, Query}}).starts_with("bad query"))
        << Query;
}

TEST(QueryParserTest, CombinesFormInputs) {
  EXPECT_EQ(parseAndFormat(
                {{SearchField::Refs, "draw"}, {SearchField::Path, "a OR b"}}),
            "(refs:<draw>) (?path:<a> ?path:<b>)");
  EXPECT_EQ(parseAndFormat({{SearchField::Path, "refs:a"}}), "path:<refs:a>");
  EXPECT_EQ(parseAndFormat({{SearchField::Full, repeatText("a ", 32)},
                            {SearchField::Path, "b"}}),
            "bad query: it has more than 32 terms");
  EXPECT_EQ(parseAndFormat({}), "bad query: there is nothing to search for");
}

TEST(QueryParserTest, FormatsFormInputs) {
  struct FormatCase {
    std::vector<QueryInput> Inputs;
    std::string ExpectedQuery;
  };
  const std::vector<FormatCase> Cases = {
      {{{SearchField::Full, "draw"}}, "full:draw"},
      {{{SearchField::Full, "a OR b"}}, "a OR b"},
      {{{SearchField::Defs, "ui::draw"}}, "defs:ui::draw"},
      {{{SearchField::Path, "-test"}}, "path:(-test)"},
      {{{SearchField::Refs, "draw"}, {SearchField::Path, "ui OR gfx"}},
       "refs:draw path:(ui OR gfx)"},
      {{{SearchField::Full, "refs:a"}, {SearchField::Type, "c"}},
       "full:(refs:a) type:c"},
  };
  for (const auto &[Inputs, ExpectedQuery] : Cases)
    EXPECT_EQ(formatQuery(Inputs), ExpectedQuery);
}

TEST(QueryParserTest, DistinguishesPlainTextFromQuerySyntax) {
  for (const char *Query : {"draw", "été", "ui::draw", "path::join", "a - b",
                            "red green", R"(kmalloc\(.*GFP)", "/usr/include"})
    EXPECT_TRUE(isPlainText(Query)) << Query;
  for (const char *Query : {"refs:a", "a path:b", "a OR b", "NOT a", "a -b",
                            "\"a b\"", "/a.b/", "[a TO b]", "drew~1", "dra*"})
    EXPECT_FALSE(isPlainText(Query)) << Query;
}

} // namespace
} // namespace xref::search
