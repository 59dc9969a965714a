#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "zebra/buffer.h"

namespace zebra::cli {

// How a column writes its values, where that is not as zebra/text.h does.
enum class Spelling : uint8_t {
  DecimalPoint,  // 1,234.5
  DecimalComma,  // 1.234,5
  DayFirst,      // 29/02/2024. Both orders also take 2024/02/29, 29 Feb 2024 and Feb 29, 2024.
  MonthFirst,    // 02/29/2024 1:05 PM
  Plain,
};

// The flag that selects it.
std::string_view flag_for(Spelling spelling);

// Puts the plain form of `text` in `out`. Returns false if it is not written that way.
// `first_year` is as in CsvOptions.
bool respell(Spelling spelling, int first_year, std::string_view text, std::string& out);

// Points `texts` at their plain forms in `storage`, up to the first that has none, and returns how
// many those are. Nulls stay.
size_t respell_all(Spelling spelling, int first_year, std::span<std::string_view> texts,
                   Buffer& storage);

}  // namespace zebra::cli
