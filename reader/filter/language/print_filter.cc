#include <fmt/core.h>

#include "format/language/spelling.h"
#include "format/text/escaped_bytes.h"
#include "reader/filter/builtin/builtin.h"
#include "reader/filter/compare/regex.h"
#include "reader/filter/language/spellings.h"

namespace zebra {
namespace {

class Printer final : public Syntax {
 public:
  void argument(std::string& bytes) override { add(enquote(escaped(bytes), '\'')); }
  void argument(int64_t& number) override { add(std::to_string(number)); }
  void argument(double& number) override { add(fmt::format("{}", number)); }
  void argument(bool& flag) override { add(flag ? "true" : "false"); }
  void argument(FilterPtr& filter) override { add(filter->to_string()); }

  void argument(CellTest& test) override {
    add(kOperators.at(static_cast<size_t>(test.op)));
    const std::string text = test.comparator->to_string();
    add(enquote(text.starts_with("regex") ? escaped_regex(text) : escaped(text), '\''));
  }

  bool has(Next, bool is_set) override { return is_set; }

  const std::string& text() const { return text_; }

 private:
  void add(std::string_view argument) { text_.append(text_.empty() ? "" : ", ").append(argument); }

  std::string text_;
};

// The members of a list that is written with AND or OR.
template <typename List>
const std::vector<FilterPtr>* chain_of(const Filter& filter) {
  const List* list = filter_as<List>(filter);
  return list != nullptr && list->members.size() > 1 ? &list->members : nullptr;
}

std::string as_unit(const Filter& filter) {
  const bool is_chain = chain_of<AllFilters>(filter) || chain_of<AnyFilter>(filter);
  return is_chain ? "(" + filter.to_string() + ")" : filter.to_string();
}

std::string joined(const std::vector<FilterPtr>& members, std::string_view joint) {
  std::string text;
  for (const FilterPtr& member : members) {
    text.append(text.empty() ? "" : joint).append(as_unit(*member));
  }
  return text;
}

}  // namespace

std::string spell_filter(const Filter& filter) {
  if (const auto* all = chain_of<AllFilters>(filter)) return joined(*all, " AND ");
  if (const auto* any = chain_of<AnyFilter>(filter)) return joined(*any, " OR ");
  if (const auto* skip = filter_as<SkipFilter>(filter)) return "SKIP " + as_unit(*skip->filter);
  if (const auto* run = filter_as<WhileMatchFilter>(filter))
    return "WHILE " + as_unit(*run->filter);
  Printer printer;
  for (const Spelling& spelling : filter_spellings()) {
    if (spelling.print(filter, printer))
      return fmt::format("{}({})", spelling.name(), printer.text());
  }
  return filter.Filter::to_string();
}

}  // namespace zebra
