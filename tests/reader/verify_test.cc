#include "zebra/verify.h"

#include "meta/protocol/close.h"
#include "tests/support/table_fixture.h"
#include "zebra/loader.h"
#include "zebra/reader.h"
#include "zebra/scanner.h"
#include "zebra/text.h"

namespace zebra::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using FileBytes = std::vector<uint8_t>;

std::string text_of(const Schema& schema, const Batch& batch) {
  std::string text;
  for (size_t row = 0; row < batch.num_rows; ++row) {
    for (size_t i = 0; i < batch.columns.size(); ++i) {
      text += format_value(schema.fields[i].type, batch.columns[i], row) + "|";
    }
  }
  return text;
}

// Each way to read gives its answer piece by piece, until it ends or throws.
using Answer = void (*)(const BasicTable::Reader&, std::string&);

void read_all(const BasicTable::Reader& reader, const Scan& scan, std::string& text) {
  BatchStream stream = reader.read(scan);
  while (const std::optional<Batch> batch = stream.next()) text += text_of(stream.schema(), *batch);
}

const std::vector<Answer> kAnswers = {
    [](const BasicTable::Reader& reader, std::string& text) { read_all(reader, {}, text); },
    [](const BasicTable::Reader& reader, std::string& text) {
      read_all(reader, {.where = "pos.x > 0", .start = Key{"b"}, .reversed = true, .latest = true},
               text);
    },
    [](const BasicTable::Reader& reader, std::string& text) {
      for (const char* key : {"a", "aa", "c"}) text += text_of(reader.schema(), reader.get({key}));
    },
    [](const BasicTable::Reader& reader, std::string& text) {
      Scanner scanner = reader.scanner({.versions = 3});
      while (const Result* result = scanner.next()) {
        for (const Cell& cell : result->cells) {
          text.append(result->row).append(cell.qualifier).append(cell.value) +=
              std::to_string(cell.timestamp);
        }
      }
    },
    [](const BasicTable::Reader& reader, std::string& text) {
      text = reader.meta_block("notes").read_all();
    },
};

class SmallTable : public TableTest {
 protected:
  SmallTable() {
    options.version_column = "at";
    write(path, 1);
    write("twin", 2);
    for (const Answer answer : kAnswers)
      answer(BasicTable::Reader(path, options), right.emplace_back());
    for (const auto& [name, file] : storage->files()) {
      const bool is_history = name.find("commit/") != std::string::npos ||
                              name.ends_with("state/0") || name.ends_with("state/1");
      if (!is_history) (name.starts_with(path) ? needed : foreign)[name] = file.bytes;
    }
  }

  void write(const std::string& where, int salt) const {
    Writer writer(where, "k:string, at:long, pos:record(x:int, y:int), log:list(int), old:int",
                  "[k, at, pos.x]; [old] AS gone", "k", "", options);
    for (const Texts& keys : {Texts{"a", "a", "b"}, Texts{"c"}}) {
      TableInserter inserter = writer.get_inserter(keys[0]);
      for (int version = 9; const std::string& key : keys) {
        const std::vector<Value> pair = {salt, --version};
        inserter.insert(
            {key, version, Value::record(pair), version == 8 ? Value::list(pair) : Value(), salt});
      }
      inserter.close();
    }
    MetaBlockWriter block = writer.create_meta_block("notes");
    block.write(std::to_string(salt));
    block.close();
    writer.close();
    BasicTable::drop_group(where, "gone", options);
  }

  void expect_caught_and_never_wrong() const {
    const Verification found = verify_table(path, options);
    ASSERT_THAT(found.health, testing::AnyOf(Health::Damaged, Health::Open));
    ASSERT_FALSE(found.problems.empty());
    std::optional<BasicTable::Reader> reader;
    for (size_t i = 0; i < kAnswers.size(); ++i) {
      std::string text;
      try {
        if (!reader) reader.emplace(path, options);
        kAnswers[i](*reader, text);
        ASSERT_EQ(text, right[i]);
      } catch (const Error&) {
        ASSERT_TRUE(right[i].starts_with(text));
        if (!reader) return;
      }
    }
  }

  // Calls `damage(bytes, try_them)` for each file that the table depends on.
  template <typename Damage>
  void try_each_file(Damage damage) {
    ASSERT_EQ(needed.size(), 7);  // The manifest, a marker, a block, and two groups of two parts.
    ASSERT_EQ(verify_table(path, options).health, Health::Ok);
    for (const auto& [name, sound] : needed) {
      SCOPED_TRACE(name);
      damage(sound, [&, file = name](FileBytes bytes) {
        storage->overwrite(file, std::move(bytes));
        if (!HasFailure()) expect_caught_and_never_wrong();
      });
      storage->overwrite(name, sound);
    }
  }

  Texts right;
  std::map<std::string, FileBytes> needed;
  std::map<std::string, FileBytes> foreign;
};

TEST_F(SmallTable, EveryFlippedByteIsCaught) {
  try_each_file([](const FileBytes& sound, const auto& try_them) {
    for (size_t i = 0; i < sound.size(); ++i) {
      FileBytes bytes = sound;
      bytes[i] ^= static_cast<uint8_t>(1 << i % 8);
      try_them(bytes);
    }
  });
}

TEST_F(SmallTable, EveryTruncationIsCaught) {
  try_each_file([](FileBytes bytes, const auto& try_them) {
    while (!bytes.empty()) {
      bytes.pop_back();
      try_them(bytes);
    }
  });
}

TEST_F(SmallTable, EverySwappedFileIsCaught) {
  foreign.insert(needed.begin(), needed.end());
  try_each_file([&](const FileBytes& sound, const auto& try_them) {
    for (const auto& [name, bytes] : foreign) {
      if (bytes != sound) try_them(bytes);
    }
  });
}

TEST_F(SmallTable, EveryMissingFileIsCaught) {
  for (const auto& [name, sound] : needed) {
    SCOPED_TRACE(name);
    storage->remove(name);
    expect_caught_and_never_wrong();
    storage->publish(name, sound);
  }
}

TEST_F(SmallTable, AFileThatIsRefusedLeavesTheRestChecked) {
  storage->before_step = [](std::string_view step, const std::string& file) {
    if (step == "open" && file.find("group-0/") != std::string::npos) throw IoError("refused");
  };
  const Verification found = verify_table(path, options);
  EXPECT_EQ(found.health, Health::Unreadable);
  EXPECT_THAT(found.skipped, testing::Contains(HasSubstr("the order and the index")));
  storage->overwrite(needed.lower_bound(path + "/group-2")->first, {});
  EXPECT_EQ(verify_table(path, options).health, Health::Damaged);
}

// Sound files, under a definition that they do not fit.
class Misfit : public TableTest {
 protected:
  using Rows = std::vector<std::vector<Value>>;

  Verification verify_as(const std::string& schema, const Rows& rows, const std::string& sort,
                         const std::function<void(TableDefinition&)>& change,
                         const std::string& comparator = "") {
    BasicTable::drop(path, options);
    BasicTable::Loader loader(path, Schema::parse(schema), "", sort, comparator, options);
    TableInserter inserter = loader.get_inserter("p");
    for (const std::vector<Value>& row : rows) inserter.insert(row);
    inserter.close();
    loader.close();
    Table table = load_table({path, options});
    const Contents contents = last_state(table).file.contents(1);
    change(table.definition);
    storage->remove(path + "/state/0");
    publish_whole_table(table, contents);
    return verify_table(path, options);
  }

  // The rows are those of the stored columns of `nested`.
  std::vector<Problem> problems(const std::string& nested, const std::string& flat,
                                const Rows& rows) {
    return verify_as(flat, rows, "",
                     [&](TableDefinition& definition) {
                       definition = define_table(Schema::parse(nested), "", "", "", options);
                     })
        .problems;
  }
};

auto one_that_says(const std::string& text) {
  return ElementsAre(Field(&Problem::message, HasSubstr(text)));
}

TEST_F(Misfit, EndsAndPresenceAreHeldAgainstEachOther) {
  const auto list = [&](const Rows& rows) {
    return problems("a:list(int)", "presence:uint8, ends:uint32, item:int", rows);
  };
  EXPECT_THAT(list({{nullptr, 0, 7}, {0, 2, 8}}), ElementsAre());
  EXPECT_THAT(list({{nullptr, 1, 7}, {0, 2, 8}}), one_that_says("a null list has items"));
  EXPECT_THAT(list({{0, 3, 7}, {0, 2, 8}}), one_that_says("do not ascend"));
  EXPECT_THAT(list({{0, 1, 7}, {0, 1, 8}}), one_that_says("as many values"));
  const auto record = [&](const Rows& rows) {
    return problems("a:record(x:int NOT NULL)", "presence:uint8, x:int", rows);
  };
  EXPECT_THAT(record({{nullptr, nullptr}, {0, 2}}), ElementsAre());
  EXPECT_THAT(record({{nullptr, 1}, {0, 2}}), one_that_says("where its parent is null"));
  EXPECT_THAT(record({{0, nullptr}, {0, 2}}), one_that_says("it is NOT NULL"));
}

TEST_F(Misfit, KeysOutOfOrderAreFound) {
  const Verification found =
      verify_as("k:string", {{"a"}, {"b"}}, "k",
                [&](TableDefinition& definition) { definition.sort->comparator = "reverse"; });
  EXPECT_THAT(found.problems, one_that_says("(k='b') follows (k='a')"));
  const auto second_descends = [](TableDefinition& definition) {
    definition.sort->columns[1].descending = true;
  };
  EXPECT_THAT(verify_as("a:int, b:long", {{1, 1}, {2, 2}}, "a, b", second_descends).problems,
              ElementsAre());
  EXPECT_THAT(
      verify_as("a:int, b:long", {{0, 5}, {1, 1}, {1, 2}}, "a, b", second_descends).problems,
      one_that_says("(a=1, b=2) follows (a=1, b=1)"));
}

TEST_F(Misfit, AnUnknownComparatorLeavesTheOrderUnchecked) {
  register_comparator("known", [](std::string_view a, std::string_view b) { return a.compare(b); });
  const Verification found = verify_as(
      "k:string", {{"a"}, {"b"}}, "k",
      [&](TableDefinition& definition) { definition.sort->comparator = "unknown"; }, "known");
  EXPECT_EQ(found.health, Health::Ok);
  EXPECT_THAT(found.skipped, ElementsAre(HasSubstr("'unknown' is not registered")));
}

}  // namespace
}  // namespace zebra::test
