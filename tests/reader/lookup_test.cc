#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <random>
#include <thread>

#include "format/base/checksum.h"
#include "format/key/row_key.h"
#include "format/scan/open_stripe.h"
#include "reader/open_union.h"
#include "tests/reader/numbers_table.h"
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
