#include "tools/cells/cell_files.h"
#include "tools/csv/csv_files.h"
#include "tools/input/input_format.h"
#include "tools/json/json_files.h"

namespace zebra::cli {

const std::vector<InputFormat>& input_formats() {
  static const std::vector<InputFormat> formats = {
      {"csv", {".csv", ".tsv"}, open_csv},
      {"jsonl", {".jsonl", ".ndjson", ".json"}, open_json},
      {"json", {}, open_json},
      {"cells", {}, open_cells},
  };
  return formats;
}

}  // namespace zebra::cli
