#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <numeric>
#include <random>
#include <ranges>
#include <thread>

#include "format/base/checksum.h"
#include "format/key/row_key.h"
#include "format/scan/open_stripe.h"
#include "reader/open_union.h"
#include "tests/support/sample_table.h"
#include "tests/support/table_fixture.h"
#include "tests/support/temp_dir.h"
#include "zebra/reader.h"
#include "zebra/text.h"

namespace zebra::test {
namespace {

using Reader = BasicTable::Reader;
using testing::ElementsAre;
using testing::HasSubstr;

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

constexpr int64_t kRows = 200'000;
constexpr size_t kPage = 4096 * 8 + 256;  // Of random 64-bit numbers.
constexpr size_t kFileEnds = 34 << 10;    // What opening a file and finding a chunk reads.

int64_t key_of(int64_t row) { return row * 2'000'000 + row * row % 999'983 * 2; }
int64_t noise(int64_t row, uint64_t seed) {
  return static_cast<int64_t>(checksum({}, {}, seed * kRows + row));
}

void write_numbers(const std::string& path, const Options& options) {
  Writer writer(path, "k:long, a:long, b:long", "[k] AS keys; [a] AS first; [b] AS second", "k", "",
                options);
  for (int64_t part = 0; part < 2; ++part) {
    TableInserter inserter = writer.get_inserter(std::to_string(part));
    for (int64_t row = part * kRows / 2; row < (part + 1) * kRows / 2; ++row) {
      inserter.insert({key_of(row), noise(row, 1), noise(row, 2)});
    }
    inserter.close();
  }
  writer.close();
}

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

TEST(Lookups, GoOnInThreadsAndForksWhileTheCacheTurnsOver) {
  const TempDir folder;
  const std::string path = folder.path() + "/table";
  write_numbers(path, {});
  const Reader reader(path, {.memory_budget = 400 << 10});
  const auto gets_are_right = [&](unsigned seed, int count) {
    std::mt19937 random(seed);
    Batch rows;
    for (const Lookup lookup = reader.lookup(); count-- > 0;) {
      const auto row = static_cast<int64_t>(random() % kRows);
      lookup.get({key_of(row)}, rows);
      if (rows.num_rows != 1 || rows.columns[2].value<int64_t>(0) != noise(row, 2)) return false;
    }
    return true;
  };
  std::vector<std::jthread> threads;
  threads.reserve(3);
  for (unsigned seed = 0; seed < 3; ++seed) {
    threads.emplace_back([&, seed](const std::stop_token& stop) {
      for (unsigned turn = 0; !stop.stop_requested(); ++turn)
        EXPECT_TRUE(gets_are_right(3 * turn + seed, 50));
    });
  }
  for (unsigned turn = 0; turn < 8; ++turn) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    // A child would inherit the locks that other threads hold in the sanitizer's allocator.
    EXPECT_TRUE(gets_are_right(turn, 100));
#else
    const pid_t child = fork();
    if (child == 0) _exit(gets_are_right(turn, 100) ? 0 : 1);
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
#endif
  }
}

class Keys : public TableTest {
 protected:
  void write(const std::string& hint, const std::string& sort, const std::string& comparator) {
    Writer writer(path, "n:int, name:string, noise:long", hint, sort, comparator, options);
    TableInserter inserter = writer.get_sorting_inserter("part");
    for (int row = 0; row < 1000; ++row)
      inserter.insert({row % 500, std::to_string(row), noise(row, 1)});
    inserter.close();
    writer.close();
  }

  // Changes the first page of a stored column, and gives it the right checksum.
  void forge(size_t column, const std::function<void(std::span<uint8_t>)>& change) {
    const OpenTable table(path, options);
    const OpenPart part(table.layout, table.manifest.part(0));
    const OpenChunk chunk(part, 0, 0, column);
    const FileSource file = table.manifest.part(0).files[0];
    std::vector<uint8_t> bytes = storage->files().at(file.path).bytes;
    const uint64_t offset = chunk.head().page_offsets[0];
    const std::span<uint8_t> page(bytes.data() + offset, chunk.head().pages[0].size);
    change(page);
    store(page.data() + page.size(), checksum(page, file.id, offset));
    storage->overwrite(file.path, bytes);
  }
};

TEST_F(Keys, ACustomComparatorSaysWhichAreEqual) {
  register_comparator("by-length", [](std::string_view a, std::string_view b) {
    return static_cast<int>(a.size()) - static_cast<int>(b.size());
  });
  write("", "name", "by-length");
  const Reader reader(path, options);
  EXPECT_EQ(reader.get({"xy"}).num_rows, 90);
  EXPECT_EQ(reader.get({"long"}).num_rows, 0);
  EXPECT_EQ(reader.read({.where = "name = '77'"}).next()->num_rows, 1);
}

TEST_F(Keys, PopularStripesGiveTheSameRows) {
  constexpr int kKeys = 6000;
  const auto rows_of = [](int key) { return key % 3 == 0 ? 0 : key % 11; };
  for (const std::string start : {"", "a start that all keys share/"}) {
    for (const std::string sort : {"name", "name DESC", "n DESC, name", "name, n"}) {
      path = fmt::format("table {} {}", start.size(), sort);
      const auto name_of = [&](int key) { return start + std::to_string(key); };
      Options small_stripes = options;
      small_stripes.memory_budget = 1 << 20;
      Writer writer(path, "n:int, name:string, key:int", "", sort, "", small_stripes);
      TableInserter inserter = writer.get_sorting_inserter("part");
      for (int key = 0; key < kKeys; ++key) {
        for (int row = 0; row < rows_of(key); ++row) inserter.insert({key / 9, name_of(key), key});
      }
      inserter.close();
      writer.close();
      const Reader reader(path, options);
      for (int key = 0; key < kKeys; ++key) {
        const std::string name = name_of(key);
        const Batch rows = reader.get(sort[1] == ' '        ? Key{key / 9, name}
                                      : sort.ends_with('n') ? Key{name, key / 9}
                                                            : Key{name});
        ASSERT_EQ(rows.num_rows, rows_of(key)) << path << ": " << key;
        for (size_t row = 0; row < rows.num_rows; ++row) {
          ASSERT_EQ(rows.columns[1].text(row), name);
          ASSERT_EQ(rows.columns[2].value<int32_t>(row), key);
        }
      }
    }
  }
}

TEST_F(Keys, DamageElsewhereInAPopularStripeFailsOnlyItsOwnRows) {
  write_numbers(path, options);
  for (const FileSource& file : ClosedTable(path, options).part(0).files) {
    std::vector<uint8_t> bytes = storage->files().at(file.path).bytes;
    bytes[100] ^= 1;  // In the first page.
    storage->overwrite(file.path, bytes);
  }
  const Reader reader(path, options);
  for (int64_t row = 10'000; row < 30'000; ++row) {
    ASSERT_EQ(reader.get({key_of(row)}).columns[1].value<int64_t>(0), noise(row, 1));
  }
  EXPECT_THROW(reader.get({key_of(5)}), Corruption);
}

TEST_F(Keys, AShortRangeReadsTheSameWhateverItsSize) {
  const TempDir folder;
  for (const size_t size : {10, 100'000}) {
    path = fmt::format("{}/{}", folder.path(), size);
    Writer writer(path, "n:int, text:string", "", "n", "");
    TableInserter inserter = writer.get_inserter("part");
    const auto text_of = [&](int n) { return std::string(size, static_cast<char>('a' + n % 26)); };
    for (int n = 0; n < 40; ++n) inserter.insert({n, text_of(n)});
    inserter.close();
    writer.close();
    for (const int step : {1, -1}) {
      int next = 20 - 15 * step;
      BatchStream stream = Reader(path).read(
          {.start = Key{next}, .stop = Key{20 + 15 * step}, .reversed = step < 0, .row_id = true});
      while (const std::optional<Batch> batch = stream.next()) {
        for (size_t row = 0; row < batch->num_rows; ++row, next += step) {
          EXPECT_EQ(batch->columns[0].value<int64_t>(row), next);
          EXPECT_EQ(batch->columns[2].text(row), text_of(next));
        }
      }
      EXPECT_EQ(next, 20 + 15 * step);
    }
  }
}

TEST_F(Keys, WithoutItsComparatorATableOnlyScans) {
  const TempDir folder;
  path = folder.path() + "/table";
  options = {};
  const pid_t child = fork();
  if (child == 0) {
    register_comparator("elsewhere",
                        [](std::string_view a, std::string_view b) { return b.compare(a); });
    write("", "n, name", "elsewhere");
    _exit(0);
  }
  waitpid(child, nullptr, 0);
  const Reader reader(path);
  EXPECT_EQ(reader.read({.where = "n = 7 AND name = '507'"}).next()->num_rows, 1);
  EXPECT_EQ(reader.take({3}).next()->num_rows, 1);
  EXPECT_EQ(reader.splits(2).size(), 2);
  EXPECT_THAT(reader.verify(), ElementsAre());
  EXPECT_THAT(message_of<InvalidArgument>([&] { reader.get({7}); }), HasSubstr("'elsewhere'"));
  EXPECT_THROW(reader.read({.start = Key{7}}), InvalidArgument);
  EXPECT_THROW(reader.splits(2, SplitBy::Key), InvalidArgument);
}

TEST_F(Keys, OneGroupTellsNothingOfAnothersSortColumn) {
  write("[n, noise]; [name]", "n, name", "");
  const Reader reader(path, options);
  const OpenTable& table = *reader.source()->tables[0];
  EXPECT_EQ(table.layout->keys()->filtered_terms, 1);
  EXPECT_EQ(table.layout->column(table.layout->keys()->samples[1]).group, 1);
  storage->remove(table.manifest.part(0).files[1].path);
  EXPECT_EQ(reader.lookup({.columns = Texts{"noise"}}).get({7}).num_rows, 2);
  EXPECT_THROW(reader.get({7, "507"}), Corruption);
}

TEST_F(Keys, VerifyHoldsOrderIndexAndFilterAgainstTheData) {
  write("", "noise", "");
  EXPECT_THAT(Reader(path, options).verify(), ElementsAre());
  // The second lane has the steps between the high words, which now go down.
  forge(2, [](std::span<uint8_t> page) {
    const size_t steps = 2 * sizeof(VectorHeader) + load<VectorHeader>(page.data()).size;
    store(page.data() + steps + offsetof(VectorHeader, base), int32_t{-(1 << 26)});
  });
  const Texts problems = Reader(path, options).verify();
  for (const char* problem :
       {" follows (noise=", "key index does not agree", "filter lacks a key"}) {
    EXPECT_THAT(problems, testing::Contains(HasSubstr(problem)));
  }
}

TEST_F(Keys, EveryEncodingGivesAnyRowsOfAPage) {
  std::mt19937 random(1);
  for (const std::string hint : {"", "COMPRESS BY zstd"}) {
    path = "table" + hint;
    const std::vector<SampleColumn> columns = sample_columns(12'000, hint.empty() ? 0 : 0.2);
    write_sample(path, columns, hint, options);
    const Reader reader(path, options);
    for (int turn = 0; turn < 4; ++turn) {
      const size_t first = random() % 11'000;
      Cursor cursor = reader.cursor({.start = Key::from_bytes(encode_row_id(first))});
      for (size_t row = first; row < first + 700; ++row, cursor.advance()) {
        for (size_t i = 0; i < columns.size(); ++i) {
          ASSERT_EQ(
              format_value(reader.schema().fields[i].type, cursor.batch().columns[i], cursor.row()),
              columns[i].cells[row].value_or("null"))
              << columns[i].name << ", row " << row;
        }
      }
    }
  }
}

}  // namespace
}  // namespace zebra::test
