#include "tools/csv/csv_flags.h"

#include <fmt/core.h>

#include "zebra/error.h"

namespace zebra::cli {

CsvFlags::CsvFlags(CommandLine& line) {
  line.option("-d,--delimiter", "CHAR", delimiter_,
              "One character, or tab; by default , ; | or tab");
  line.flag("--header", options_.header, true, "The first row holds names");
  line.flag("--no-header", options_.header, false, "The first row holds data");
  line.number("--skip", options_.skip, "Pass over N lines at the top of each file");
  line.number("--skip-first", options_.skip_first,
              "Pass over N rows below the header, such as units");
  line.number("--skip-last", options_.skip_last, "Pass over N lines at the end, such as totals");
  line.flag("--skip-empty", options_.skip_empty, "Pass over rows that have only delimiters");
  line.flag("--trim", options_.trim, "Drop the spaces around values that are not in quotes");
  line.flag("--no-quotes", no_quotes_, "Take \" as ordinary text");
  line.repeated("--null", "TEXT", options_.nulls, "Read TEXT as null; may be repeated");
  line.choice("--decimal", {".", ","}, options_.decimal_mark,
              "The decimal mark; the other groups thousands");
  line.choice("--dates", {"dmy", "mdy"}, options_.date_order,
              "The order in dates such as 01/02/2024");
  line.number("--years-from", first_year_, "Read two-digit years as the hundred from N on");
}

CsvOptions CsvFlags::options() const {
  CsvOptions options = options_;
  options.has_quotes = !no_quotes_;
  if (options.skip_first.value_or(0) != 0) {
    if (options.skip_first > kMostRowsBelowHeader || options.header == false) {
      throw InvalidArgument(fmt::format("--skip-first takes up to {} rows, and needs a header",
                                        kMostRowsBelowHeader));
    }
    options.header = true;
  }
  if (first_year_ && (*first_year_ < 1000 || *first_year_ > 9900)) {
    throw InvalidArgument("--years-from takes a year such as 1950");
  }
  options.first_year = static_cast<int>(first_year_.value_or(0));
  if (!delimiter_) return options;
  const std::string text = *delimiter_ == "tab" || *delimiter_ == "\\t" ? "\t" : *delimiter_;
  if (text.size() != 1 || text == "\"" || is_line_end(text[0]) || (text[0] & 0x80) != 0) {
    throw InvalidArgument(
        "--delimiter takes tab, or one ASCII character that is no quote or line end");
  }
  options.delimiter = text[0];
  return options;
}

}  // namespace zebra::cli
