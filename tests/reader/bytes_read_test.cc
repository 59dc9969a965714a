#include <fmt/core.h>

#include <array>
#include <numeric>
#include <random>
#include <ranges>

#include "meta/closed_table.h"
#include "tests/reader/numbers_table.h"
#include "zebra/reader.h"

namespace zebra::test {
namespace {

using Reader = BasicTable::Reader;

// Notes the reads of data files, by the group's folder.
class CountingStorage : public MemoryStorage {
 public:
  struct Counts {
    size_t reads = 0;
    size_t bytes = 0;
  };

  std::unique_ptr<ReadableFile> open(const std::string& path) override {
    std::unique_ptr<ReadableFile> file = MemoryStorage::open(path);
    const auto group = groups.find(path);
    return group == groups.end() ? std::move(file)
                                 : std::make_unique<File>(std::move(file), counts[group->second]);
  }

  std::map<std::string, size_t> groups;  // Of each data file.
  std::array<Counts, 3> counts;

 private:
  struct File : ReadableFile {
    File(std::unique_ptr<ReadableFile> opened, Counts& sums)
        : file(std::move(opened)), counts(sums) {}
    uint64_t size() const override { return file->size(); }
    size_t read(uint64_t offset, std::span<uint8_t> out) const override {
      counts = {counts.reads + 1, counts.bytes + out.size()};
      return file->read(offset, out);
    }
    std::unique_ptr<ReadableFile> file;
    Counts& counts;
  };
};

constexpr size_t kPage = 4096 * 8 + 256;  // Of random 64-bit numbers.
constexpr size_t kFileEnds = 34 << 10;    // What opening a file and finding a chunk reads.

class BytesRead : public testing::Test {
 protected:
  BytesRead() {
    write_numbers("table", options);
    const ClosedTable table("table", options);
    for (size_t i = 0; i < 6; ++i) storage->groups[table.part(i / 3).files[i % 3].path] = i % 3;
    reader.emplace("table", options);
  }

  std::array<CountingStorage::Counts, 3> counted() { return std::exchange(storage->counts, {}); }

  static size_t drain(BatchStream stream) {
    size_t rows = 0;
    while (const std::optional<Batch> batch = stream.next()) rows += batch->num_rows;
    return rows;
  }

  std::shared_ptr<CountingStorage> storage = std::make_shared<CountingStorage>();
  Options options{.storage = storage, .threads = 1};
  std::optional<Reader> reader;
};

TEST_F(BytesRead, AGetTouchesOnePageOfEachProjectedColumnOnce) {
  const Lookup lookup = reader->lookup({.columns = Texts{"a"}});
  EXPECT_EQ(lookup.get({key_of(5000)}).columns[0].value<int64_t>(0), noise(5000, 1));
  auto counts = counted();
  EXPECT_LT(counts[1].bytes, kFileEnds + kPage);
  EXPECT_EQ(counts[2].reads, 0);

  EXPECT_EQ(lookup.get({key_of(30'001)}).num_rows, 1);
  counts = counted();
  EXPECT_LE(counts[0].reads, 2);  // Of the filter and of the keys.
  EXPECT_EQ(counts[1].reads, 1);
  EXPECT_LT(counts[1].bytes, kPage);

  EXPECT_EQ(lookup.get({key_of(30'001)}).num_rows, 1);
  for (const CountingStorage::Counts& group : counted()) EXPECT_EQ(group.reads, 0);
}

TEST_F(BytesRead, AbsentKeysMostlyReadNoPageOfKeys) {
  // Each is of another page, and the filters have 14 pages in all.
  for (int64_t row = 100; row < kRows; row += 4096)
    EXPECT_EQ(reader->get({key_of(row) + 1}).num_rows, 0);
  const auto counts = counted();
  const size_t ends_and_heads = 2 * 6;
  EXPECT_LE(counts[0].reads, ends_and_heads + 14 + 6);
  EXPECT_EQ(counts[1].reads + counts[2].reads, 0);
}

TEST_F(BytesRead, ATakeReadsThePagesOfItsRows) {
  EXPECT_EQ(drain(reader->take({50'000, 7, 50'001, 8, 7}, Texts{"b"})), 5);
  const auto counts = counted();
  EXPECT_EQ(counts[0].reads + counts[1].reads, 0);
  EXPECT_LT(counts[2].bytes, kFileEnds + 2 * kPage);
}

TEST_F(BytesRead, BoundsAndConditionsOnKeysReadOnlyTheirRange) {
  const std::string where = fmt::format("k >= {} AND k < {}", key_of(9000), key_of(9100));
  for (const Scan& scan :
       {Scan{.columns = Texts{"a"}, .start = Key{key_of(9000)}, .stop = Key{key_of(9100)}},
        Scan{.columns = Texts{"a"},
             .start = Key{key_of(9100)},
             .stop = Key{key_of(9000)},
             .reversed = true},
        Scan{.columns = Texts{"a"}, .where = where}}) {
    EXPECT_EQ(drain(Reader("table", options).read(scan)), 100);
    const auto counts = counted();
    EXPECT_LT(counts[0].bytes, 2 * (kFileEnds + kPage));
    EXPECT_LT(counts[1].bytes, kFileEnds + kPage);
    EXPECT_EQ(counts[2].reads, 0);
  }
}

TEST_F(BytesRead, TheCacheKeepsToItsBudget) {
  for (const size_t budget : {size_t{1} << 20, size_t{16} << 20}) {
    const Reader bounded("table", {.storage = storage, .memory_budget = budget});
    for (int pass = 0; pass < 2; ++pass) {
      counted();
      for (int64_t row = 0; row < kRows; row += 1000) bounded.get({key_of(row)});
    }
    EXPECT_EQ(counted()[1].bytes > 7 * kRows, budget < 16 * kRows);
  }
}

TEST_F(BytesRead, ATakeReadsNeighbouringPagesAtOnce) {
  std::vector<uint64_t> rows;
  for (uint64_t row = 0; row < kRows; row += 100) rows.push_back(row);
  EXPECT_EQ(drain(reader->take(rows, Texts{"b"})), rows.size());
  EXPECT_LT(counted()[2].reads, 25);  // There are 50 pages.
}

TEST_F(BytesRead, ATakeStopsAtItsBudgetWhenLaterRowsAreLarge) {
  constexpr int64_t kLargeRows = 400;
  constexpr size_t kBudget = 2 << 20;
  Writer writer("large", "text:bytes", "COMPRESS BY none", "", "", options);
  TableInserter inserter = writer.get_inserter("part");
  inserter.insert({"small"});
  std::mt19937 random(1);
  for (std::string text(32 << 10, ' ');
       const int64_t row : std::views::iota(int64_t{0}, kLargeRows)) {
    std::ranges::generate(text, [&] { return static_cast<char>(random() + row); });
    inserter.insert({text});
  }
  inserter.close();
  writer.close();
  storage->groups[ClosedTable("large", options).part(0).files[0].path] = 0;

  std::vector<uint64_t> rows(kLargeRows + 1);
  std::iota(rows.begin(), rows.end(), 0);
  BatchStream stream =
      Reader("large", {.storage = storage, .threads = 1, .memory_budget = kBudget}).take(rows);
  const size_t first_rows = stream.next()->num_rows;
  EXPECT_LT(counted()[0].bytes, 2 * kBudget);
  EXPECT_EQ(first_rows + drain(std::move(stream)), rows.size());
}

TEST_F(BytesRead, WhatIsKeptDecodedGivesWayToPages) {
  // It has room for the pages that are read, but not for the decoded keys of one part as well.
  const Reader bounded("table", {.storage = storage, .memory_budget = size_t{3800} << 10});
  const Lookup keys = bounded.lookup({.columns = Texts{"k"}});
  for (int64_t row = 0; row < kRows / 2; row += 5) ASSERT_EQ(keys.get({key_of(row)}).num_rows, 1);
  for (int pass = 0; pass < 2; ++pass) {
    counted();
    for (int64_t row = 0; row < kRows * 3 / 4; row += 1000) bounded.get({key_of(row)});
  }
  for (const CountingStorage::Counts& group : counted()) EXPECT_EQ(group.reads, 0);
}

}  // namespace
}  // namespace zebra::test
