#include "zebra/scanner.h"

#include <fmt/core.h>

#include <atomic>
#include <random>

#include "tests/support/table_fixture.h"
#include "zebra/filters.h"
#include "zebra/reader.h"

namespace zebra::test {
namespace {

constexpr size_t kRows = 200'000;

class CountingStorage : public MemoryStorage {
 public:
  std::unique_ptr<ReadableFile> open(const std::string& path) override {
    std::unique_ptr<ReadableFile> file = MemoryStorage::open(path);
    return file ? std::make_unique<Counted>(std::move(file), bytes_read) : nullptr;
  }

  std::atomic<size_t> bytes_read = 0;

 private:
  class Counted : public ReadableFile {
   public:
    Counted(std::unique_ptr<ReadableFile> file, std::atomic<size_t>& count)
        : file_(std::move(file)), count_(count) {}

    uint64_t size() const override { return file_->size(); }
    size_t read(uint64_t offset, std::span<uint8_t> out) const override {
      count_ += out.size();
      return file_->read(offset, out);
    }

   private:
    std::unique_ptr<ReadableFile> file_;
    std::atomic<size_t>& count_;
  };
};

// A user's filter that does what another does. The planner cannot see into it.
class Opaque : public Filter {
 public:
  explicit Opaque(FilterPtr inner) : inner_(std::move(inner)) {}

  std::unique_ptr<FilterState> start(KeyFlow flow) const override { return inner_->start(flow); }

 private:
  FilterPtr inner_;
};

// Gives each cell the number of its row as its value.
class Numbering : public Filter {
  struct State : FilterState {
    void transform(Cell& cell) override { cell.value = text = std::to_string(rows); }
    void reset() override { ++rows; }

    size_t rows = 0;
    std::string text;
  };

  std::unique_ptr<FilterState> start(KeyFlow) const override { return std::make_unique<State>(); }
};

class ScannerTest : public testing::TestWithParam<bool> {
 protected:
  struct Outcome {
    Texts cells;
    size_t bytes_read;
  };

  // The parameter says whether the table has versions.
  static const std::shared_ptr<CountingStorage>& storage() {
    static const std::array storages = {write(""), write("time")};
    return storages[GetParam() ? 1 : 0];
  }

  static std::shared_ptr<CountingStorage> write(const std::string& version_column) {
    auto storage = std::make_shared<CountingStorage>();
    Writer writer("t", "key:string, time:long, rising:long, noise:long, cf:map(long)",
                  "[rising, noise] AS f; [cf] AS cf; [cf#{rare}] AS side", "key", "",
                  {.storage = storage, .version_column = version_column});
    TableInserter inserter = writer.get_inserter("part");
    std::mt19937_64 random(1);
    for (size_t row = 0; row < kRows; ++row) {
      inserter.insert(
          {fmt::format("{}_{:05}", row / 50'000, row % 50'000), row, row, random() >> 1,
           Value::map({{"a", random() >> 1}, {row % 1000 == 0 ? "rare" : "b", random() >> 1}})});
    }
    inserter.close();
    writer.close();
    return storage;
  }

  static BasicTable::Reader open(size_t threads = 2) {
    return BasicTable::Reader("t",
                              {.storage = storage(), .threads = threads, .memory_budget = 1 << 21});
  }

  static Outcome run(const Scan& scan) {
    const size_t before = storage()->bytes_read;
    Scanner scanner = open().scanner(scan);
    Texts cells;
    while (const Result* result = scanner.next()) {
      for (const auto& [row, family, qualifier, timestamp, value, origin] : result->cells) {
        cells.push_back(fmt::format("{} {}:{} {} {}", row, family, qualifier, timestamp, value));
      }
    }
    return {std::move(cells), storage()->bytes_read - before};
  }

  static size_t table_bytes() {
    size_t bytes = 0;
    for (const auto& [path, file] : storage()->files()) bytes += file.bytes.size();
    return bytes;
  }
};

TEST_P(ScannerTest, PlannedFiltersReadLittleAndMissNothing) {
  for (const char* text : {
           "PrefixFilter('2_001')",
           "RowFilter(>=, 'binary:3_49900')",
           "InclusiveStopFilter('0_00010')",
           "MultiRowRangeFilter('0_123', '3_321')",
           "FuzzyRowFilter('?_0420', '100000')",
           "FamilyFilter(=, 'binary:side')",
           "ColumnPrefixFilter('cf#r')",
           "SingleColumnValueFilter('f', 'rising', =, 'long:123456', true, true)",
           "SingleColumnValueFilter('f', 'rising', <, 'long:50')",
           "ColumnValueFilter('f', 'rising', >, 'long:199990')",
           "PrefixFilter('1') AND PageFilter(3)",
       }) {
    const FilterPtr filter = parse_filter(text);
    const Outcome planned = run({.filter = filter});
    EXPECT_FALSE(planned.cells.empty()) << text;
    EXPECT_EQ(planned.cells, run({.filter = std::make_shared<Opaque>(filter)}).cells) << text;
    EXPECT_LT(planned.bytes_read, table_bytes() / 4) << text;
  }
}

TEST_P(ScannerTest, TheHintsOfAUsersFilterSeek) {
  for (const bool reversed : {false, true}) {
    const FilterPtr filter = parse_filter("MultiRowRangeFilter('0_0001', '3_4998')");
    const Outcome opaque = run({.reversed = reversed,
                                .filter = std::make_shared<Opaque>(filter),
                                .cells = {{"f"}, {"cf"}}});
    EXPECT_EQ(opaque.cells.size(), 80);
    EXPECT_LT(opaque.bytes_read, table_bytes() / 2);
  }
}

TEST_P(ScannerTest, AFilterWithStateSeesEveryRowInTurn) {
  Scanner scanner = open(4).scanner({.filter = std::make_shared<Numbering>(), .cells = {{"f"}}});
  size_t rows = 0;
  while (const Result* result = scanner.next()) {
    ASSERT_EQ(result->cells.back().value, std::to_string(rows++));
  }
  EXPECT_EQ(rows, kRows);
}

TEST_P(ScannerTest, ResultsOutliveTheirScannerAndReader) {
  Results results;
  {
    Scanner scanner = open().scanner({.cells = {{"f", "rising"}}});
    EXPECT_EQ(scanner.next()->row, "0_00000");
    results = scanner.next_results();
  }
  EXPECT_EQ(results[0].row, "0_00001");
  EXPECT_EQ(results[0].cells[0].qualifier, "rising");

  results = open().get_cells({"1_00000"});
  ASSERT_EQ(results.size(), 1);
  EXPECT_EQ(results[0].cells.back().family, "side");
  EXPECT_TRUE(open().get_cells({"1_"}).empty());
}

INSTANTIATE_TEST_SUITE_P(Versions, ScannerTest, testing::Bool());

}  // namespace
}  // namespace zebra::test
