#include "reader/rows/table_scan.h"

#include "format/scan/part_scan.h"

namespace zebra {
namespace {

class CountedFile final : public ReadableFile {
 public:
  CountedFile(std::unique_ptr<ReadableFile> file, std::shared_ptr<ScanCounters> counters)
      : file_(std::move(file)), counters_(std::move(counters)) {}

  uint64_t size() const override { return file_->size(); }

  size_t read(uint64_t offset, std::span<uint8_t> out) const override {
    const size_t bytes = file_->read(offset, out);
    counters_->bytes_read += bytes;
    return bytes;
  }

 private:
  std::unique_ptr<ReadableFile> file_;
  std::shared_ptr<ScanCounters> counters_;
};

// Gives the parts that hold a wanted row, in the order of the scan.
struct WantedParts {
  std::optional<PartRows> operator()() {
    const ClosedTable& manifest = table->manifest;
    while (!rows.empty() && parts_done < manifest.num_parts()) {
      const size_t turn = parts_done++;
      const size_t index = reversed ? manifest.num_parts() - 1 - turn : turn;
      const uint64_t size = manifest.part_rows(index);
      const uint64_t start = reversed ? manifest.num_rows() - rows_done - size : rows_done;
      rows_done += size;
      RowRanges inside = within(rows, {start, start + size});
      if (!inside.empty()) return PartRows{source(index), std::move(inside), first_row_id + start};
    }
    return std::nullopt;
  }

  PartSource source(size_t index) const {
    PartSource part = table->manifest.part(index);
    for (size_t group = 0; counters && group < part.files.size(); ++group) {
      auto& open = part.files[group].open;
      open = [plain = open, to = counters] { return std::make_unique<CountedFile>(plain(), to); };
    }
    return part;
  }

  std::shared_ptr<const OpenTable> table;
  RowRanges rows;
  bool reversed;
  uint64_t first_row_id;
  std::shared_ptr<ScanCounters> counters;
  size_t parts_done = 0;
  uint64_t rows_done = 0;
};

}  // namespace

BatchSource scan_table(std::shared_ptr<const OpenTable> table, TableScan scan,
                       const Options& options) {
  ScanPlan plan = {table->layout, std::move(scan.columns), std::move(scan.condition),
                   scan.reversed, scan.source_table,       scan.counters};
  WantedParts parts = {std::move(table), std::move(scan.rows), scan.reversed, scan.first_row_id,
                       scan.counters};
  return [rows = std::make_shared<PartScan>(std::move(plan), std::move(parts), options)] {
    return rows->next();
  };
}

}  // namespace zebra
