#include "reader/where/where.h"

#include <fmt/core.h>

#include <array>

#include "format/language/lexer.h"
#include "reader/where/columns.h"
#include "reader/where/combine.h"
#include "reader/where/compare.h"
#include "reader/where/like.h"
#include "reader/where/operand.h"

namespace zebra {
namespace {

constexpr size_t kMaxDepth = 256;

constexpr auto kOperators = std::to_array<std::pair<std::string_view, Relation>>({
    {"=", kEqual},
    {"==", kEqual},
    {"<>", !kEqual},
    {"!=", !kEqual},
    {"<", kLess},
    {"<=", !kGreater},
    {">", kGreater},
    {">=", !kLess},
});

// Each step is told whether it stands under an odd number of NOTs, and then gives the condition
// that its text is false. So a null, which is neither true nor false, passes in neither case.
class Parser {
 public:
  Parser(std::string_view text, const WhereScope& scope)
      : lexer_("condition", text), columns_(scope) {}

  Condition parse() {
    if (lexer_.at_end()) return constant(true);
    Condition condition = disjunction(false);
    lexer_.expect_end("AND, OR or the end");
    return condition;
  }

 private:
  // NOLINTBEGIN(misc-no-recursion): bounded by kMaxDepth.
  Condition disjunction(bool negated) {
    std::vector<Condition> terms;
    do {
      terms.push_back(conjunction(negated));
    } while (lexer_.accept("OR"));
    return either(std::move(terms), negated);
  }

  Condition conjunction(bool negated) {
    std::vector<Condition> terms;
    do {
      terms.push_back(term(negated));
    } while (lexer_.accept("AND"));
    return either(std::move(terms), !negated);
  }

  Condition term(bool negated) {
    while (lexer_.accept("NOT")) negated = !negated;
    if (!lexer_.peek().is("(")) return test(operand(), negated);
    if (++depth_ > kMaxDepth) {
      lexer_.fail(lexer_.peek(), fmt::format("parentheses nest more than {} deep", kMaxDepth));
    }
    lexer_.next();
    Condition inner = disjunction(negated);
    if (!lexer_.accept(")")) lexer_.fail_expected("AND, OR or ')'");
    --depth_;
    return inner;
  }
  // NOLINTEND(misc-no-recursion)

  // Any of `terms`, or all of them.
  static Condition either(std::vector<Condition> terms, bool all) {
    return all ? all_of(std::move(terms)) : any_of(std::move(terms));
  }

  Operand operand(std::string_view advice = "") { return parse_operand(lexer_, columns_, advice); }

  Condition compare_to(const Operand& left, Relation relation, bool negated) {
    const Operand right = operand(" (a value goes in single quotes)");
    if (left.is_column() && right.is_column() && left.entries.size() + right.entries.size() != 0) {
      lexer_.fail(right.token, "a map's value can be compared only with a literal");
    }
    return right.on_rows(compare(lexer_, left, negated ? !relation : relation, right));
  }

  Condition test(const Operand& subject, bool negated) {
    if (lexer_.accept("IS")) return is(subject, negated != lexer_.accept("NOT"));
    return subject.on_rows(test_value(subject, negated));
  }

  Condition test_value(const Operand& subject, bool negated) {
    for (const auto& [symbol, relation] : kOperators) {
      if (lexer_.accept(symbol)) return compare_to(subject, relation, negated);
    }
    const bool has_not = lexer_.accept("NOT");
    if (lexer_.accept("BETWEEN")) return between(subject, negated != has_not);
    if (lexer_.accept("IN")) return in(subject, negated != has_not);
    if (lexer_.accept("LIKE")) return parse_like(lexer_, subject, negated != has_not);
    if (has_not) lexer_.fail_expected("BETWEEN, IN or LIKE");
    if (!subject.is_truth_value()) lexer_.fail_expected("a comparison, BETWEEN, IN, LIKE or IS");
    return has_truth(subject, !negated);
  }

  Condition has_truth(const Operand& subject, bool truth) {
    return compare(lexer_, subject, kEqual, truth_literal(truth, subject.token));
  }

  Condition between(const Operand& subject, bool negated) {
    std::vector<Condition> bounds;
    bounds.push_back(compare_to(subject, !kLess, negated));
    lexer_.expect("AND");
    bounds.push_back(compare_to(subject, !kGreater, negated));
    return either(std::move(bounds), !negated);
  }

  Condition in(const Operand& subject, bool negated) {
    lexer_.expect("(");
    std::vector<Condition> terms;
    while (!lexer_.accept(")")) {
      terms.push_back(compare_to(subject, kEqual, negated));
      if (!lexer_.accept(",") && !lexer_.peek().is(")")) lexer_.fail_expected("',' or ')'");
    }
    return either(std::move(terms), negated);
  }

  Condition is(const Operand& subject, bool negated) {
    if (lexer_.accept("NULL")) return is_null(subject, negated);
    const bool truth = lexer_.peek().is("TRUE");
    if (!subject.is_truth_value()) lexer_.fail_expected("NULL");
    if (!truth && !lexer_.peek().is("FALSE")) lexer_.fail_expected("NULL, TRUE or FALSE");
    lexer_.next();
    if (!negated) return subject.on_rows(has_truth(subject, truth));
    return any_of({subject.on_rows(has_truth(subject, !truth)), is_null(subject, false)});
  }

  static Condition is_null(const Operand& subject, bool negated) {
    if (!subject.is_column() || subject.is_absent) {
      return constant((subject.is_absent || subject.is_always_null()) != negated);
    }
    if (subject.entries.empty()) {
      return subject.is_never_null ? constant(negated)
                                   : Condition{ColumnTest{subject.column, IsNull{negated}}};
    }
    // A missing key is null too.
    Condition has_value = subject.on_rows(
        subject.is_never_null ? constant(true)
                              : Condition{ColumnTest{subject.column, IsNull{true}}});
    std::get<AnyItem>(has_value.node).negated = !negated;
    return has_value;
  }

  Lexer lexer_;
  ColumnOperands columns_;
  size_t depth_ = 0;
};

}  // namespace

Condition bind_where(std::string_view text, const WhereScope& scope) {
  return text.empty() ? constant(true) : Parser(text, scope).parse();
}

}  // namespace zebra
