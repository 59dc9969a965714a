#include "format/key/row_key.h"

#include <algorithm>
#include <random>

#include "format/key/cell_bytes.h"
#include "reader/keys/key_ranges.h"
#include "tests/support/table_fixture.h"
#include "zebra/reader.h"
#include "zebra/text.h"

namespace zebra::test {
namespace {

using namespace std::string_literals;
using Reader = BasicTable::Reader;

TEST(CellBytes, AreThoseOfHBase) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"bool", "true", "\xFF"},
      {"int16", "-2", "\xFF\xFE"},
      {"int", "258", "\0\0\1\2"s},
      {"uint64", "18446744073709551615", std::string(8, '\xFF')},
      {"float", "-1.5", "\xBF\xC0\0\0"s},
      {"double", "2.0", "\x40\0\0\0\0\0\0\0"s},
      {"decimal(30,2)", "1.27", "\0\0\0\2\x7F"s},
      {"decimal(30,2)", "1.28", "\0\0\0\2\0\x80"s},
      {"decimal(30,2)", "-1.28", "\0\0\0\2\x80"s},
      {"decimal(30,0)", "0", "\0\0\0\0\0"s},
      {"decimal(30,0)", "18446744073709551616", "\0\0\0\0\1\0\0\0\0\0\0\0\0"s},
      {"date", "1970-01-03", "\0\0\0\2"s},
      {"string", "é", "é"},
      {"bytes(2)", "ab", "ab"}};
  for (const auto& [name, text, bytes] : cases) {
    const Schema schema = Schema::parse("k:" + name);
    const Type& type = schema.fields[0].type;
    const Column column = parse_value(type, text);
    std::string single;
    append_cell_bytes(type, column, 0, single);
    EXPECT_EQ(single, bytes) << name;
    EXPECT_EQ(to_cell_bytes(type, column).text(0), bytes) << name;
    MemoryTable table;
    Writer writer(table.path, schema, "", table.options);
    TableInserter inserter = writer.get_inserter("part");
    inserter.insert({value_of_cell_bytes(type, bytes).value()});
    inserter.close();
    writer.close();
    EXPECT_EQ(table.rows(), Texts{text}) << name;
    EXPECT_EQ(value_of_cell_bytes(type, "x" + bytes).has_value(), name == "string") << name;
  }
}

class RowKeys : public TableTest {
 protected:
  // Random keys of the columns `a` and perhaps `b`, whose numbers start at `least`.
  void write(const std::string& columns, const std::string& sort, int least = 0) {
    const Schema schema = Schema::parse(columns);
    Writer writer(path, schema, "", sort, "", options);
    TableInserter inserter =
        sort.empty() ? writer.get_inserter("part") : writer.get_sorting_inserter("part");
    for (int row = 0; row < 600; ++row) {
      const std::array<std::string, 2> texts = {some_bytes(3), some_bytes(3)};
      std::vector<Value> values;
      for (const Field& field : schema.fields) {
        const int number = least + static_cast<int>(random() % 600);
        values.push_back(random() % 9 == 0                ? Value()
                         : field.type.id == TypeId::Bytes ? Value(texts[values.size()])
                         : field.type.id == TypeId::Bool  ? Value(number % 2 == 0)
                                                          : Value(number));
      }
      inserter.insert(values);
    }
    inserter.close();
    writer.close();
    reader.emplace(path, options);
    const Batch rows = *reader->read({.row_id = sort.empty()}).next();
    std::vector<const Column*> sources;
    sources.reserve(rows.columns.size());
    for (const Column& column : rows.columns) sources.push_back(&column);
    const Column encoded = sort.empty()
                               ? encode_row_ids(rows.columns[0])
                               : encode_row_keys(KeyOrder(schema, *reader->sort_info()), sources);
    keys.clear();
    for (size_t row = 0; row < encoded.length; ++row) keys.emplace_back(encoded.text(row));
  }

  std::string some_bytes(size_t most) {
    std::string bytes(random() % (most + 1), 0);
    for (char& byte : bytes) byte = "\0\0\1\2a\x7F\xFF"[random() % 7];
    return bytes;
  }

  std::string near_a_key() {
    const std::string& key = keys[random() % keys.size()];
    return random() % 4 == 0 ? key : key.substr(0, random() % (key.size() + 1)) + some_bytes(2);
  }

  uint64_t count(const Scan& scan) const {
    return count_rows(rows_in_bounds(*reader->source(), scan)[0]);
  }

  template <typename Test>
  uint64_t count_keys(Test test) const {
    return static_cast<uint64_t>(std::ranges::count_if(keys, test));
  }

  std::mt19937 random{1};
  std::optional<Reader> reader;
  Texts keys;
};

TEST_F(RowKeys, AnyBytesBoundKeysThatAscend) {
  for (const auto& [columns, sort] :
       std::vector<std::array<std::string, 2>>{{"a:bytes", "a"},
                                               {"a:int16", "a"},
                                               {"a:uint32", "a"},
                                               {"a:bool", "a"},
                                               {"a:float", "a"},
                                               {"a:bytes, b:int16", "a, b"},
                                               {"a:uint16, b:bytes", "a, b"},
                                               {"a:bytes, b:bytes", "a, b"},
                                               {"a:bool, b:double", "a, b"},
                                               {"a:int", ""}}) {
    SCOPED_TRACE(path = ("table of " + columns).append(sort));
    write(columns, sort, columns == "a:bytes, b:int16" || columns == "a:bool, b:double" ? -300 : 1);
    ASSERT_TRUE(key_bytes_ascend(*reader->source()));
    ASSERT_TRUE(std::ranges::is_sorted(keys));
    for (int turn = 0; turn < 400; ++turn) {
      const std::string low = near_a_key();
      const std::string high = near_a_key();
      SCOPED_TRACE(testing::PrintToString(Texts{low, high}));
      ASSERT_EQ(count_rows(rows_in_byte_range(*reader->source(), low, high)[0]),
                count_keys([&](const std::string& key) { return low <= key && key < high; }));
      ASSERT_EQ(reader->get(Key::from_bytes(low)).num_rows,
                count_keys([&](const std::string& key) { return key == low; }));
      if (low.empty() || low[0] == '\xFF' || low[0] == '\x7F')
        continue;  // Open, or perhaps a negative key.
      ASSERT_EQ(count({.start = Key::from_bytes(low), .include_start = false}),
                count_keys([&](const std::string& key) { return key > low; }));
      ASSERT_EQ(count({.start = Key::from_bytes(low), .reversed = true}),
                count_keys([&](const std::string& key) { return key <= low; }));
    }
  }
}

TEST_F(RowKeys, BoundsAreDecodedWhereKeysDoNotAscend) {
  for (const auto& [columns, sort] :
       std::vector<std::array<std::string, 2>>{{"a:int", "a"},
                                               {"a:double", "a"},
                                               {"a:decimal(9,2)", "a"},
                                               {"a:int, b:bytes", "a, b DESC"}}) {
    SCOPED_TRACE(path = "table of " + columns);
    write(columns, sort, -300);
    EXPECT_FALSE(key_bytes_ascend(*reader->source()));
    for (size_t row = 100; row < keys.size(); row += 7) {
      EXPECT_EQ(count({.stop = Key::from_bytes(keys[row])}),
                std::ranges::find(keys, keys[row]) - keys.begin());
    }
    EXPECT_EQ(count({.start = Key::from_bytes(keys[500]), .stop = Key::from_bytes(keys[200])}), 0);
    EXPECT_EQ(count({.start = Key::from_bytes(""), .stop = Key::from_bytes("")}), keys.size());
    EXPECT_THAT(message_of<InvalidArgument>([&] { count({.start = Key::from_bytes("\1x")}); }),
                testing::HasSubstr("do not ascend as bytes"));
  }
}

}  // namespace
}  // namespace zebra::test
