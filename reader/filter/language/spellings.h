#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "zebra/cell_comparator.h"
#include "zebra/filter.h"

namespace zebra {

// In the order of CompareOp.
inline constexpr std::array<std::string_view, 6> kOperators = {"<", "<=", "=", "!=", ">=", ">"};

// Goes through a filter's arguments, to read them or to print them, so that one description of its
// spelling serves both.
class Syntax {
 public:
  enum class Next : uint8_t { Anything, Text, Flag };

  virtual ~Syntax() = default;

  virtual void argument(std::string& bytes) = 0;
  virtual void argument(int64_t& number) = 0;
  virtual void argument(double& number) = 0;
  virtual void argument(bool& flag) = 0;
  virtual void argument(FilterPtr& filter) = 0;
  virtual void argument(CellTest& test) = 0;

  // Lets substring and regex comparators go with any operator.
  virtual void unchecked_argument(CellTest& test) { argument(test); }

  // Whether an optional argument of that kind follows. In printing, that is `is_set`.
  virtual bool has(Next next, bool is_set) = 0;
  bool has(bool is_set) { return has(Next::Anything, is_set); }

  // In reading: ends the arguments, and gives what `make` refuses a place.
  virtual FilterPtr finish(const std::function<FilterPtr()>& make) { return make(); }

  template <typename... Arguments>
  void operator()(Arguments&... arguments) {
    (argument(arguments), ...);
  }

  // All the remaining arguments.
  template <typename Item, typename Spell>
  void each(std::vector<Item>& items, Spell spell) {
    for (size_t i = 0; has(i < items.size()); ++i) {
      spell(i < items.size() ? items[i] : items.emplace_back());
    }
  }

  template <typename Item>
  void each(std::vector<Item>& items) {
    each(items, [this](Item& item) { argument(item); });
  }
};

struct Spelling {
  std::string_view usage;
  FilterPtr (*read)(Syntax&);
  bool (*print)(const Filter&, Syntax&);  // False if it is another kind of filter.

  std::string_view name() const { return usage.substr(0, usage.find('(')); }
};

std::span<const Spelling> filter_spellings();

}  // namespace zebra
