#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/csv/dialect.h"
#include "tools/input/rejects.h"
#include "tools/io/input.h"
#include "zebra/batch.h"
#include "zebra/schema.h"

// How `import`, `insert` and `schema` read a format. A new one is a subclass of InputFiles and a
// line in the table in formats.cc.

namespace zebra::cli {

// What a table is besides its schema, as a Writer takes it. What is empty was not given.
struct TableSettings {
  std::string storage;
  std::string sort;
  std::string comparator;
  std::string version_column;
};

struct InputOptions {
  // From --schema, or the table's. Columns match it by name. Without one, the format infers it.
  std::optional<Schema> schema;
  // The flags of `import`. For `insert`, the table's order and version column.
  TableSettings settings;
  // Where bad rows go. If it is null, the first one throws BadData with its place.
  Rejects* rejects = nullptr;
  CsvOptions csv;
  size_t threads = 0;
};

// A value does not fit types that were guessed from only some rows.
struct Misfit {};

// Some files that make one table. Faults in them are BadData.
class InputFiles {
 public:
  virtual ~InputFiles() = default;

  // The one that was given, or else a guess that `settle_types` may change.
  virtual const Schema& schema() const = 0;

  // Fills in what the format implies about a new table, where the user has not said.
  virtual void complete(TableSettings& /*settings*/) const {}

  // Makes the guessed types fit every row.
  virtual void settle_types() {}

  // Gives the rows of one input in order. Different inputs may be read at once. It may throw Misfit
  // until the types are settled, and all are then read anew.
  virtual void read(size_t input, size_t threads, const std::function<void(Batch)>& take) const = 0;

  // What was assumed, and which flags would change it.
  virtual std::vector<std::string> notes() const { return {}; }
};

struct InputFormat {
  std::string name;                  // For --format.
  std::vector<std::string> endings;  // Of the files that need no --format, without .gz or .zst.
  // The inputs are unpacked and converted to UTF-8, and reading them moves the progress bar.
  std::unique_ptr<InputFiles> (*open)(std::vector<Input> inputs, const InputOptions& options);
};

// The first is for files whose names tell nothing.
const std::vector<InputFormat>& input_formats();

}  // namespace zebra::cli
