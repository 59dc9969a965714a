#include "format/base/checksum.h"
#include "format/schema/check.h"
#include "meta/closed_table.h"
#include "meta/stored/frame.h"
#include "meta/stored/summary.h"
#include "tests/support/table_fixture.h"

namespace zebra::test {
namespace {

using testing::HasSubstr;
using Data = std::vector<uint8_t>;

class Damage : public TableTest {
 protected:
  Damage() {
    Writer writer(path, "k:int", "", "k", "", options);
    put(writer, "a", {1, 2});
    MetaBlockWriter block = writer.create_meta_block("notes");
    block.write("some notes");
    block.close();
    writer.close();
  }

  void read_everything() const {
    rows();
    read_meta_block("notes");
  }

  Data bytes_of(const std::string& file) const { return storage->files().at(file).bytes; }

  const std::string manifest = "table/state/2";
};

TEST_F(Damage, AnyFlipOrCutOfTheManifestOrAMetaBlockNamesTheFile) {
  const std::string block = storage->files().lower_bound("table/meta/")->first;
  for (const std::string& file : {manifest, block}) {
    const Data sound = bytes_of(file);
    for (size_t at = 0; at < sound.size(); ++at) {
      Data flipped = sound;
      flipped[at] ^= 1;
      for (const Data& damaged : {flipped, Data(sound.data(), sound.data() + at)}) {
        storage->overwrite(file, damaged);
        ASSERT_THAT(message_of<Corruption>([&] { read_everything(); }), HasSubstr(file)) << at;
      }
    }
    storage->overwrite(file, sound);
  }
  storage->remove(block);
  EXPECT_THAT(message_of<Corruption>([&] { read_everything(); }), HasSubstr(block));
}

TEST_F(Damage, AWrongManifestWithRightChecksumsThrowsOnlyZebrasErrors) {
  const Data sound = bytes_of(manifest);
  const MetaFrame frame = decode_frame("state/2", sound, sound.size());
  size_t refused = 0;
  for (size_t at = sizeof frame; at < sound.size(); ++at) {
    for (const uint8_t change : {0x01, 0x04, 0xFF}) {
      Data wrong = sound;
      wrong[at] ^= change;
      const Bytes body = Bytes(wrong).subspan(sizeof frame);
      storage->overwrite(manifest, encode_frame("state/2", frame.label, body.first(frame.head.size),
                                                body.subspan(frame.head.size)));
      try {
        read_everything();
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, sound.size());
}

TEST_F(Damage, AManifestThatCountsRowsButNoPartsIsRefused) {
  const Data sound = bytes_of(manifest);
  const MetaFrame frame = decode_frame("state/2", sound, sound.size());
  const Data summary = encode_summary(ClosedTable(path, options).definition(), 2, 0);
  storage->overwrite(manifest, encode_frame("state/2", frame.label, summary,
                                            Bytes(sound).subspan(frame.tail_offset())));
  EXPECT_THAT(message_of<Corruption>([&] { ClosedTable(path, options); }), HasSubstr("no parts"));
}

TEST(StoredSchema, WithAnyByteChangedIsRefusedOrValid) {
  Schema schema = Schema::parse("a:record(m:map(int, list(date, 2)), c:collection(record(x))), b");
  schema.fields[0].type.children[1].metadata = {{"key", "value"}};
  const Data sound = encode_summary(define_table(schema, "", "", "", {}), 0, 0);
  ASSERT_EQ(decode_summary(sound).definition.schema, schema);
  for (size_t at = 0; at < sound.size(); ++at) {
    for (const uint8_t change : {0x01, 0x02, 0x04, 0xFF}) {
      Data wrong = sound;
      wrong[at] ^= change;
      try {
        const Schema read = decode_summary(wrong).definition.schema;
        for (const Field& field : read.fields) EXPECT_TRUE(is_valid(field.type)) << at;
      } catch (const Error&) {
        continue;
      }
    }
  }
}

TEST_F(Damage, AFileUnderAnotherNameIsNotTakenForIt) {
  storage->overwrite(manifest, bytes_of("table/state/0"));
  EXPECT_THAT(message_of<Corruption>([&] { rows(); }), HasSubstr(manifest));
  EXPECT_TRUE(BasicTable::drop(path, options));
  EXPECT_EQ(count_files(""), 0);
}

TEST_F(Damage, ALostManifestReadsAsNotClosedAndCanBeMadeAgain) {
  storage->remove(manifest);
  EXPECT_THAT(message_of<InvalidState>([&] { rows(); }), HasSubstr("not closed"));
  BasicTable::close(path, {}, options);
  EXPECT_EQ(rows(), (Texts{"1", "2"}));
}

TEST_F(Damage, ALaterFormatVersionIsRefusedAsSuch) {
  Data bytes = bytes_of(manifest);
  auto frame = load<MetaFrame>(bytes.data());
  frame.version = 2;
  store(bytes.data(), frame);
  frame.checksum = checksum(Bytes(bytes).first(offsetof(MetaFrame, checksum)), frame.label.id,
                            checksum(as_bytes("state/2"), {}, 0));
  store(bytes.data(), frame);
  storage->overwrite(manifest, bytes);
  EXPECT_THAT(message_of<UnsupportedFormat>([&] { rows(); }), HasSubstr("format version 2"));
}

}  // namespace
}  // namespace zebra::test
