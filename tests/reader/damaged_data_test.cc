#include <fmt/core.h>

#include <random>

#include "format/base/checksum.h"
#include "format/scan/open_stripe.h"
#include "meta/closed_table.h"
#include "tests/support/sample_table.h"
#include "tests/support/table_fixture.h"
#include "zebra/reader.h"

namespace zebra::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct Block {
  size_t offset;
  size_t size;
};

class DamagedData : public TableTest {
 protected:
  void write(size_t rows, double null_share) {
    columns = sample_columns(rows, null_share);
    write_sample(path, columns, "", options);
    const ClosedTable table(path, options);
    file = table.part(0).files[0];
    sound = storage->files().at(file.path).bytes;
    const OpenPart part(layout_of(table.definition()), table.part(0));
    for (size_t column = 0; column < columns.size(); ++column) {
      const OpenChunk chunk(part, 0, 0, column);
      const ChunkHead& head = chunk.head();
      std::vector<Block>& own = blocks[columns[column].name];
      for (size_t i = 0; i < head.pages.size(); ++i)
        own.push_back({head.page_offsets[i], head.pages[i].size});
      own.push_back({head.page_offsets.back(), chunk.entry().head_size});
    }
  }

  void flip(const std::vector<size_t>& offsets) {
    std::vector<uint8_t> bytes = sound;
    for (const size_t offset : offsets) bytes[offset] ^= 0x10;
    storage->overwrite(file.path, bytes);
  }

  // Changes a block, and gives it the right checksum.
  template <typename Change>
  void forge(Block block, Change change) {
    std::vector<uint8_t> bytes = sound;
    const std::span<uint8_t> content(bytes.data() + block.offset, block.size);
    change(content);
    store(content.data() + block.size, checksum(content, file.id, block.offset));
    storage->overwrite(file.path, bytes);
  }

  void scan(const Scan& wanted) const {
    for (BatchStream stream = BasicTable::Reader(path, options).read(wanted); stream.next();) {
    }
  }

  Texts verify() const { return BasicTable::Reader(path, options).verify(); }

  std::vector<SampleColumn> columns;
  FileSource file;
  std::vector<uint8_t> sound;
  std::map<std::string, std::vector<Block>> blocks;  // Of each column: its pages, and its head.
};

TEST_F(DamagedData, AnyFlippedByteIsFoundAndItsFileNamed) {
  write(3, 0);
  for (size_t offset = 0; offset < sound.size(); ++offset) {
    flip({offset});
    ASSERT_THAT(message_of<Corruption>([&] { scan({}); }), HasSubstr(file.path)) << offset;
    ASSERT_THAT(verify(), ElementsAre(HasSubstr(file.path))) << offset;
  }
}

TEST_F(DamagedData, EachDamagedPageIsListedWithItsColumnAndRows) {
  write(10'000, 0);
  flip({blocks["wide"][0].offset, blocks["wide"][2].offset, blocks["code"][1].offset});
  EXPECT_THAT(verify(), ElementsAre(HasSubstr("column 'wide', rows 0 to 4095 "),
                                    HasSubstr("column 'wide', rows 8192 to 9999 "),
                                    HasSubstr("column 'code', rows 4096 to 8191 ")));
}

TEST_F(DamagedData, PagesThatAScanDoesNotNeedAreNotUsed) {
  write(10'000, 0);
  flip({blocks["row"][0].offset, blocks["wide"][0].offset, blocks["wide"][2].offset,
        blocks["text"].back().offset});
  for (const std::string& where :
       {std::string("\"row\" = 5000"),
        "path = '" + *std::ranges::find(columns, "path", &SampleColumn::name)->cells[5000] + "'"}) {
    EXPECT_THAT(read_cells(path, {.columns = Texts{"wide"}, .where = where}, options),
                ElementsAre(ElementsAre(columns[6].cells[5000])));
  }
  EXPECT_THROW(scan({.columns = Texts{"wide"}}), Corruption);
}

TEST_F(DamagedData, AFileOfAnotherSizeOrTableIsNamed) {
  write(100, 0);
  storage->overwrite(file.path, {sound.begin(), sound.end() - 1});
  EXPECT_THAT(message_of<Corruption>([&] { scan({}); }),
              AllOf(HasSubstr(file.path), HasSubstr("written with")));
  write_sample("other", columns, "", options);
  storage->overwrite(
      file.path, storage->files().at(ClosedTable("other", options).part(0).files[0].path).bytes);
  EXPECT_THAT(verify(), ElementsAre(HasSubstr("not the file that the table names")));
}

TEST_F(DamagedData, WhatIsNewerIsRefusedAsSuch) {
  write(100, 0);
  forge({0, sizeof(FileHeader)},
        [](std::span<uint8_t> header) { header[offsetof(FileHeader, version)] = 2; });
  EXPECT_THAT(message_of<UnsupportedFormat>([&] { scan({}); }), HasSubstr("format version 2"));
  forge(blocks["row"].back(),
        [](std::span<uint8_t> head) { head[2 + sizeof(PageEntry) + 7] = 99; });
  EXPECT_THAT(message_of<UnsupportedFormat>([&] { scan({}); }), HasSubstr("encoding 99"));
}

TEST_F(DamagedData, WrongStatisticsAreFoundByVerify) {
  write(100, 0);
  forge(blocks["row"].back(),
        [](std::span<uint8_t> head) { head[2 + offsetof(PageEntry, min)] = 1; });
  EXPECT_THAT(verify(), ElementsAre(HasSubstr("outside its statistics")));
}

// The sanitizers are the other half of this test.
TEST_F(DamagedData, WrongBytesWithRightChecksumsNeverCrash) {
  write(9'000, 0.02);
  std::mt19937 random(1);
  size_t refused = 0;
  for (int round = 0; round < 3000; ++round) {
    const SampleColumn& column = columns[round % columns.size()];
    const std::vector<Block>& own = blocks[column.name];
    forge(random() % 2 == 0 ? own.back() : own[random() % own.size()],
          [&](std::span<uint8_t> bytes) {
            // Headers come first, and are where a wrong byte does the most.
            const size_t reach = std::min<size_t>(bytes.size(), size_t{16} << random() % 10);
            for (size_t changes = 1 + random() % 3; changes > 0; --changes) {
              bytes[random() % reach] = static_cast<uint8_t>(random() % 2 == 0 ? random() : 0xFF);
            }
          });
    const std::string wheres[] = {
        "", "flag", fmt::format("\"{0}\" <= \"{0}\"", column.name),
        column.type == "string" ? column.name + " LIKE '%a%'" : "wide > 0 AND few > 0"};
    try {
      if (round % 3 == 0) {
        BasicTable::Reader(path, options)
            .take({random() % 9'000, 1, 4200, 8999}, Texts{column.name})
            .next();
      }
      scan({.columns = Texts{column.name}, .where = wheres[random() % 4]});
    } catch (const Corruption& error) {
      ASSERT_THAT(error.what(), HasSubstr(file.path));
      ++refused;
    } catch (const UnsupportedFormat&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace zebra::test
