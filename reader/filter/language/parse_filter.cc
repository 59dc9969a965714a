//   any  = all {"OR" all}
//   all  = unit {"AND" unit}
//   unit = ("SKIP" | "WHILE") unit | "(" any ")" | Name "(" [argument {"," argument}] ")"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "format/language/lexer.h"
#include "format/language/spelling.h"
#include "format/text/escaped_bytes.h"
#include "reader/filter/compare/regex.h"
#include "reader/filter/language/spellings.h"
#include "zebra/error.h"
#include "zebra/filters.h"

namespace zebra {
namespace {

bool only_matches(const CellComparator& comparator) {
  const ComparatorKind kind = static_cast<const BuiltinComparator&>(comparator).kind();
  return kind >= ComparatorKind::Substring && kind <= ComparatorKind::RegexBytes;
}

class Parser final : public Syntax {
 public:
  Parser(std::string_view text, Operands operands) : lexer_("filter", text), operands_(operands) {}

  FilterPtr parse() {
    FilterPtr filter = any();
    lexer_.expect_end("AND or OR");
    return filter;
  }

 private:
  // The filter whose arguments are being read.
  struct Call {
    const Spelling* spelling = nullptr;
    Token name;
    bool needs_comma = false;
  };

  FilterPtr any() { return chain<AnyFilter>("OR", &Parser::all); }
  FilterPtr all() { return chain<AllFilters>("AND", &Parser::unit); }

  template <typename List>
  FilterPtr chain(std::string_view keyword, FilterPtr (Parser::*member)()) {
    const Token first = lexer_.peek();
    List list;
    do {
      list.members.push_back((this->*member)());
    } while (accept_keyword(keyword));
    if (list.members.size() == 1) return list.members.front();
    return at(first, [&] { return make_filter(std::move(list)); });
  }

  FilterPtr unit() {
    const Token first = lexer_.peek();
    if (depth_++ > kMaxFilterDepth) {
      lexer_.fail(first, fmt::format("filters nest more than {} deep", kMaxFilterDepth));
    }
    FilterPtr filter;
    if (accept_keyword("SKIP")) {
      filter = at(first, [&, inner = unit()] { return make_filter(SkipFilter{inner}); });
    } else if (accept_keyword("WHILE")) {
      filter = at(first, [&, inner = unit()] { return make_filter(WhileMatchFilter{inner}); });
    } else if (lexer_.accept("(")) {
      filter = any();
      if (!lexer_.accept(")")) lexer_.fail_expected("AND, OR or ')'");
    } else {
      filter = call();
    }
    --depth_;
    return filter;
  }

  FilterPtr call() {
    if (lexer_.peek().kind != TokenKind::Word) lexer_.fail_expected("a filter");
    const Token name = lexer_.next();
    const Call outer = std::exchange(call_, {&spelling_of(name), name});
    if (!lexer_.accept("(")) fail_expected("'('");
    FilterPtr filter = call_.spelling->read(*this);
    call_ = outer;
    return filter;
  }

  FilterPtr finish(const std::function<FilterPtr()>& make) override {
    if (!lexer_.accept(")")) fail_expected("')'");
    return at(call_.name, make);
  }

  bool has(Next next, bool /*is_set*/) override {
    Lexer ahead = lexer_;
    if (call_.needs_comma ? !ahead.accept(",") : ahead.peek().is(")")) return false;
    const Token& token = ahead.peek();
    if (next == Next::Flag) return token.is("true") || token.is("false");
    return next == Next::Anything || token.kind == TokenKind::String;
  }

  void argument(std::string& bytes) override { bytes = text().text; }
  void argument(int64_t& number) override { read_number("a whole number", number); }
  void argument(double& number) override { read_number("a number", number); }

  void argument(bool& flag) override {
    begin_argument();
    flag = lexer_.accept("true");
    if (!flag && !lexer_.accept("false")) fail_expected("true or false");
  }

  void argument(FilterPtr& filter) override {
    begin_argument();
    filter = any();
  }

  void argument(CellTest& test) override { read_test(test, /*any_operator=*/false); }
  void unchecked_argument(CellTest& test) override { read_test(test, /*any_operator=*/true); }

  void begin_argument() {
    if (std::exchange(call_.needs_comma, true) && !lexer_.accept(",")) fail_expected("','");
  }

  Token text(bool is_comparator = false) {
    begin_argument();
    if (lexer_.peek().kind != TokenKind::String) fail_expected("text in single quotes");
    Token token = lexer_.next();
    if (operands_ != Operands::Escaped) return token;
    if (is_comparator && token.text.starts_with("regex")) {
      token.text = unescaped_regex(token.text);
    } else {
      Buffer bytes;
      append_unescaped(token.text, bytes);
      token.text.assign(bytes.data(), bytes.data() + bytes.size());
    }
    return token;
  }

  template <typename Number>
  void read_number(std::string_view what, Number& number) {
    begin_argument();
    const std::string sign = lexer_.accept("-") ? "-" : "";
    const std::string digits = sign + lexer_.peek().text;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (lexer_.peek().kind != TokenKind::Number || *end != '\0') fail_expected(what);
    if (error != std::errc()) lexer_.fail(lexer_.peek(), "this number is out of range");
    lexer_.next();
  }

  void read_test(CellTest& test, bool any_operator) {
    begin_argument();
    const auto found =
        std::ranges::find_if(kOperators, [&](auto op) { return lexer_.peek().is(op); });
    if (found == kOperators.end()) fail_expected("one of < <= = != >= >");
    const Token op = lexer_.next();
    test.op = static_cast<CompareOp>(found - kOperators.begin());
    const Token comparator = text(/*is_comparator=*/true);
    test.comparator = at(comparator, [&] { return parse_comparator(comparator.text); });
    if (!any_operator && only_matches(*test.comparator) && !op.is("=") && !op.is("!=")) {
      lexer_.fail(op, "substring and regex comparators go only with = and !=");
    }
  }

  [[noreturn]] void fail_expected(std::string_view what) const {
    lexer_.fail_expected(fmt::format("{} in {}", what, call_.spelling->usage));
  }

  const Spelling& spelling_of(const Token& name) const {
    std::vector<std::string_view> names;
    for (const Spelling& spelling : filter_spellings()) {
      if (spelling.name() == name.text) return spelling;
      names.push_back(spelling.name());
    }
    if (name.is("NOT")) lexer_.fail(name, "the filter language has no NOT");
    lexer_.fail(name, fmt::format("there is no filter {}{}", quoted_for_message(name.text),
                                  suggestion(name.text, names)));
  }

  bool accept_keyword(std::string_view keyword) {
    if (lexer_.peek().is(keyword) && lexer_.peek().text != keyword) {
      lexer_.fail(lexer_.peek(), fmt::format("write {} in capitals", keyword));
    }
    return lexer_.accept(keyword);
  }

  // Points what `make` refuses at `token`.
  template <typename Make>
  auto at(const Token& token, const Make& make) const -> decltype(make()) {
    try {
      return make();
    } catch (const InvalidArgument& error) {
      lexer_.fail(token, error.what());
    }
  }

  Lexer lexer_;
  Operands operands_;
  int depth_ = 0;
  Call call_;
};

}  // namespace

FilterPtr parse_filter(std::string_view text, Operands operands) {
  return Parser(text, operands).parse();
}

}  // namespace zebra
