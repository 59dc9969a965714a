#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "zebra/error.h"
#include "zebra/filters.h"

// To add a filter: declare its arguments in filters.h, specialise `State` for them and instantiate
// `make_filter` beside it, and give it a line in language/spellings.cc.

namespace zebra {

template <typename Arguments>
class State;

// The base of each `State`. It hides the static members that do not suit it.
template <typename Arguments>
class StateOf : public FilterState {
 public:
  StateOf(const Arguments& arguments, KeyFlow flow)
      : filter_(arguments), reversed_(flow.reversed), ordered_(flow.ordered) {}

  // Checks the arguments, and puts them in the form that filters.h promises.
  static void prepare(Arguments& /*arguments*/) {}

  static FilterTraits traits(const Arguments& /*arguments*/) { return kPlain; }

 protected:
  static constexpr FilterTraits kPlain{
      .row_level = false, .remembers_rows = false, .minds_empty_rows = false};
  static constexpr FilterTraits kRowLevel{.remembers_rows = false, .minds_empty_rows = false};
  static constexpr FilterTraits kSeeking{
      .row_level = false, .remembers_rows = false, .minds_empty_rows = false, .seeks = true};

  const Arguments& filter_;
  const bool reversed_;
  const bool ordered_;
};

// "CustomFilter()" unless `filter` is built in.
std::string spell_filter(const Filter& filter);

template <typename Arguments>
class Builtin final : public BuiltinFilter<Arguments> {
 public:
  explicit Builtin(Arguments arguments)
      : arguments_(std::move(arguments)), traits_(State<Arguments>::traits(arguments_)) {}

  const Arguments& arguments() const override { return arguments_; }
  FilterTraits traits() const override { return traits_; }
  std::string to_string() const override { return spell_filter(*this); }

  std::unique_ptr<FilterState> start(KeyFlow flow) const override {
    return std::unique_ptr<FilterState>(new State<Arguments>(arguments_, flow));
  }

 private:
  Arguments arguments_;
  FilterTraits traits_;
};

inline void check_argument(bool sound, const char* problem) {
  if (!sound) throw InvalidArgument(problem);
}

inline void check_argument(const CellTest& test) {
  check_argument(test.comparator != nullptr, "a filter's comparator is null");
}

// Not a template, so that the code of a shared_ptr's control block is made once.
FilterPtr share(const Filter* filter);

template <typename Arguments>
FilterPtr make_filter(Arguments arguments) {
  if constexpr (requires { arguments.test.comparator; }) check_argument(arguments.test);
  State<Arguments>::prepare(arguments);
  return share(new Builtin<Arguments>(std::move(arguments)));
}

}  // namespace zebra
