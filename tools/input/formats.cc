#include "tools/csv/csv_files.h"
#include "tools/input/input_format.h"

namespace zebra::cli {

const std::vector<InputFormat>& input_formats() {
  static const std::vector<InputFormat> formats = {
      {"csv", {".csv", ".tsv"}, open_csv},
  };
  return formats;
}

}  // namespace zebra::cli
