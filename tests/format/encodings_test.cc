#include <fmt/core.h>

#include "tests/support/every_target.h"
#include "tests/support/sample_table.h"
#include "tests/support/table_fixture.h"
#include "zebra/info.h"
#include "zebra/reader.h"

namespace zebra::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr size_t kRows = 10'001;

class Encodings : public EveryTarget, protected MemoryTable {
 protected:
  void write(size_t rows, double null_share, const std::string& hint) {
    columns = sample_columns(rows, null_share);
    path += "+";
    write_sample(path, columns, hint, options);
  }

  // Expects the rows for which `passes` holds, and only those, in every column.
  template <typename Passes>
  void expect_rows(const std::string& where, Passes passes) {
    const std::vector<Cells> found = read_cells(path, {.where = where}, options);
    for (size_t i = 0; i < columns.size(); ++i) {
      Cells expected;
      for (size_t row = 0; row < columns[i].cells.size(); ++row) {
        if (passes(row)) expected.push_back(columns[i].cells[row]);
      }
      ASSERT_TRUE(found[i] == expected) << columns[i].name << " where " << where;
    }
  }

  void expect_all_rows() {
    expect_rows("", [](size_t) { return true; });
    EXPECT_THAT(BasicTable::Reader(path, options).verify(), IsEmpty());
  }

  const Cells& cells(std::string_view name) const {
    return std::ranges::find(columns, name, &SampleColumn::name)->cells;
  }

  std::string encoding_of(std::string_view name) const {
    const BasicTable::Reader reader(path, options);
    return reader.info().columns[reader.schema().index_of(name)].encodings.at(0);
  }

  std::vector<SampleColumn> columns;
};

TEST_P(Encodings, AreChosenForTheirDataAndReadOnAnyTarget) {
  write(kRows, 0, "COMPRESS BY none");
  for (const SampleColumn& column : columns) {
    EXPECT_THAT(encoding_of(column.name), HasSubstr(column.encoding)) << column.name;
  }
  EXPECT_THAT(encoding_of("start") + encoding_of("finish"), HasSubstr("predicted"));
  EXPECT_EQ(encoding_of("name"), "predicted dictionary");
  expect_all_rows();
  use(0);
  expect_all_rows();
}

TEST_P(Encodings, KeepNullsAndAnyNumberOfRows) {
  for (const auto& [rows, null_share] :
       {std::pair{kRows, 0.02}, {4097, 0.9}, {1025, 1.0}, {17, 0.3}, {1, 0.0}}) {
    write(rows, null_share, "");
    expect_all_rows();
  }
}

TEST_P(Encodings, FindEachValueAndDecodeOnlyItsRows) {
  write(kRows, 0.02, "");
  for (const SampleColumn& column : columns) {
    const Cell& wanted =
        *std::find_if(column.cells.begin() + 5000, column.cells.end(), [](const Cell& cell) {
          return cell && !cell->empty() && cell->find('\'') == std::string::npos;
        });
    expect_rows(fmt::format("\"{}\" = '{}'", column.name, *wanted),
                [&](size_t row) { return column.cells[row] == wanted; });
  }
  const Cells& text = cells("text");
  expect_rows("text LIKE '%über3 foal%' OR name IS NULL", [&](size_t row) {
    return !cells("name")[row] || text[row].value_or("").find("über3 foal") != std::string::npos;
  });
}

TEST_P(Encodings, GiveBackDictionariesOfAnySizeAndLength) {
  columns = {{"row", "long"}};
  for (size_t row = 0; row < 2100; ++row) columns[0].cells.emplace_back(std::to_string(row));
  for (const size_t size : {2, 16, 17, 33, 64, 100, 128, 129, 256, 257}) {
    for (const auto& [shortest, longest] :
         {std::pair{3, 3}, {4, 4}, {5, 5}, {8, 8}, {0, 7}, {3, 8}}) {
      columns.push_back({fmt::format("c{}_{}_{}", size, shortest, longest), "string"});
      for (size_t row = 0; row < columns[0].cells.size(); ++row) {
        const size_t value = (row * row * 0x9E3779B97F4A7C15 >> 32) % size;
        const size_t length = shortest + value % (longest - shortest + 1);
        columns.back().cells.emplace_back(fmt::format("{:-<8}", value).substr(0, length));
      }
    }
  }
  write_sample(path, columns, "", options);
  expect_all_rows();
}

TEST_P(Encodings, GiveCommonTextsShortCodesAndKeepTheirOrder) {
  write(kRows, 0.02, "");
  const BasicTable::Reader reader(path, options);
  EXPECT_LT(8 * reader.info().columns[reader.schema().index_of("skewed")].bytes, 6 * kRows);
  const Cells& skewed = cells("skewed");
  expect_rows("skewed > '95' OR skewed < '10'", [&](size_t row) {
    return skewed[row] && (skewed[row] > "95" || skewed[row] < "10");
  });
}

INSTANTIATE_TEST_SUITE_P(On, Encodings, testing::ValuesIn(EveryTarget::all()), EveryTarget::name);

using Codecs = TableTest;

TEST_F(Codecs, CompressPagesAndGiveThemBack) {
  std::vector<SampleColumn> columns = {{"text", "string"}};
  for (size_t row = 0; row < 3000; ++row) {
    columns[0].cells.emplace_back(fmt::format("{} {}", row * row, std::string(200 + row % 7, '-')));
  }
  for (const std::string codec : {"snappy", "lz4", "zstd", "gz"}) {
    write_sample(codec, columns, "COMPRESS BY " + codec, options);
    EXPECT_THAT(BasicTable::Reader(codec, options).info().columns[0].encodings,
                ElementsAre(EndsWith("+" + codec)));
    EXPECT_TRUE(read_cells(codec, {}, options)[0] == columns[0].cells) << codec;
  }
}

}  // namespace
}  // namespace zebra::test
