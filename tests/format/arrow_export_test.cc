#include <gmock/gmock.h>

#include "zebra/arrow.h"
#include "zebra/error.h"

namespace zebra {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// Imports one column whose format was replaced by `format`.
Type import_format(const char* format) {
  ArrowHandle<ArrowSchema> exported;
  export_schema(Schema::parse("price:int"), exported.get());
  exported->children[0]->format = format;
  return import_schema(*exported).fields[0].type;
}

TEST(ArrowSchema, KeepsTypesNullabilityAndMetadata) {
  Schema schema = Schema::parse(
      "a:null, b:bool NOT NULL, c:uint64, d:float16, e:decimal(38,2), f:decimal32(4,1), g:date(ms),"
      "h:time(s), i:timestamp(ns,+05:30), j:duration(ms), k:string, l:bytes, m:bytes(3)");
  schema.metadata = {{"origin", std::string("a\0b", 3)}, {"", ""}};
  schema.fields[2].metadata = {{"unit", "m"}};
  ArrowHandle<ArrowSchema> exported;
  export_schema(schema, exported.get());
  EXPECT_EQ(import_schema(*exported), schema);
}

TEST(ArrowSchema, DropsLayouts) {
  EXPECT_EQ(import_format("vu").id, TypeId::String);
  EXPECT_EQ(import_format("Z").id, TypeId::Bytes);
  EXPECT_EQ(import_format("d:9,2,128"), Type::decimal(9, 2));
}

TEST(ArrowSchema, RefusesOtherTypesByName) {
  const std::vector<std::pair<const char*, std::string>> cases = {
      {"+ud:0", "union"}, {"tin", "interval"}, {"d:40,2,256", "decimal256(40,2)"}, {"w:", "'w:'"}};
  for (const auto& refused : cases) {
    EXPECT_THAT([&] { import_format(refused.first); },
                ThrowsMessage<InvalidArgument>(
                    HasSubstr("column 'price' has the Arrow type " + refused.second)));
  }
}

TEST(ArrowArray, ChildOutlivesItsBatchWithoutACopy) {
  Batch batch{.num_rows = 1};
  Column& column = batch.columns.emplace_back(Column{.length = 1});
  column.values.push(int32_t{42});
  const void* values = column.values.data();

  ArrowArray parent;
  export_batch(Schema::parse("a:int"), std::move(batch), &parent);
  const ArrowHandle<ArrowArray> child(parent.children[0]);
  parent.release(&parent);

  EXPECT_EQ(child->buffers[0], nullptr);
  EXPECT_EQ(child->buffers[1], values);
  EXPECT_EQ(*static_cast<const int32_t*>(child->buffers[1]), 42);
}

}  // namespace
}  // namespace zebra
