#include "tools/csv/csv_flags.h"

#include "zebra/error.h"

namespace zebra::cli {

CsvFlags::CsvFlags(CommandLine& line) {
  line.option("-d,--delimiter", "CHAR", delimiter_,
              "One character, or tab; by default , ; | or tab");
  line.flag("--header", options_.header, true, "The first row holds names");
  line.flag("--no-header", options_.header, false, "The first row holds data");
  line.number("--skip", options_.skip, "Pass over N lines at the top of each file");
  line.flag("--no-quotes", no_quotes_, "Take \" as ordinary text");
  line.repeated("--null", "TEXT", options_.nulls, "Read TEXT as null; may be repeated");
  line.choice("--decimal", {".", ","}, options_.decimal_mark,
              "The decimal mark; the other groups thousands");
  line.choice("--dates", {"dmy", "mdy"}, options_.date_order,
              "The order in dates such as 01/02/2024");
}

CsvOptions CsvFlags::options() const {
  CsvOptions options = options_;
  options.has_quotes = !no_quotes_;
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
