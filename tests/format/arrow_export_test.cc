#include <gmock/gmock.h>

#include "zebra/arrow_layout.h"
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

ArrowHandle<ArrowArray> export_texts(const std::vector<std::string>& texts,
                                     ArrowLayout::Text layout) {
  Batch batch{.num_rows = texts.size()};
  Column& column = batch.columns.emplace_back(Column{.length = texts.size()});
  if (!texts.empty()) column.offsets.push(int32_t{0});
  for (const std::string& text : texts) {
    column.values.append(text.data(), text.size());
    column.offsets.push(static_cast<int32_t>(column.values.size()));
  }
  ArrowHandle<ArrowArray> parent;
  export_batch(Schema::parse("a:string"), {.text = layout}, std::move(batch), parent.get());
  return ArrowHandle<ArrowArray>(parent->children[0]);
}

TEST(ArrowLayout, ViewsHoldShortTextAndPointAtLongText) {
  using namespace std::string_literals;
  const auto array =
      export_texts({"ab", "thirteen long", "twelve bytes", ""}, ArrowLayout::Text::Views);
  ASSERT_EQ(array->n_buffers, 4);
  EXPECT_EQ(std::string(static_cast<const char*>(array->buffers[1]), 64),
            "\2\0\0\0ab"s + std::string(10, 0) + "\15\0\0\0thir\0\0\0\0\2\0\0\0"s +
                "\14\0\0\0twelve bytes"s + std::string(16, 0));
  EXPECT_EQ(*static_cast<const int64_t*>(array->buffers[3]), 27);
  EXPECT_EQ(export_texts({"short"}, ArrowLayout::Text::Views)->n_buffers, 3);
  EXPECT_EQ(export_texts({}, ArrowLayout::Text::Views)->length, 0);
}

TEST(ArrowLayout, ADictionaryIsShortIfValuesRepeat) {
  std::vector<std::string> texts(64, "a");
  texts[5] = "b";
  const auto array = export_texts(texts, ArrowLayout::Text::Dictionary);
  EXPECT_EQ(array->dictionary->length, 2);
  EXPECT_EQ(static_cast<const int32_t*>(array->buffers[1])[5], 1);
  EXPECT_EQ(export_texts({"a", "b", "a"}, ArrowLayout::Text::Dictionary)->dictionary->length, 3);
  EXPECT_EQ(export_texts({}, ArrowLayout::Text::Dictionary)->dictionary->length, 0);
}

TEST(ArrowLayout, LeavesNestedAndExtensionTypesPlain) {
  Schema schema = Schema::parse(
      "a:decimal(9,2), b:decimal(10,2), c:decimal(19,2), d:bytes, e:list(string), f:string");
  schema.fields[5].metadata = {{"ARROW:extension:name", "arrow.json"}};
  ArrowHandle<ArrowSchema> exported;
  export_schema(schema, {ArrowLayout::Text::Views, /*narrow_decimals=*/true}, exported.get());
  std::vector<std::string> formats;
  for (const ArrowSchema* child : std::span(exported->children, 6))
    formats.emplace_back(child->format);
  EXPECT_THAT(formats, testing::ElementsAre("d:9,2,32", "d:10,2,64", "d:19,2", "vz", "+l", "u"));
  EXPECT_STREQ(exported->children[4]->children[0]->format, "u");
}

TEST(ArrowLayout, RefusesToCutADecimalThatIsTooLongForItsType) {
  Batch batch = {.num_rows = 1};
  batch.columns.push_back({.length = 1});
  batch.columns[0].values.push(Int128{1} << 40);
  ArrowHandle<ArrowArray> exported;
  EXPECT_THROW(export_batch(Schema::parse("a:decimal(9,2)"), {.narrow_decimals = true},
                            std::move(batch), exported.get()),
               InvalidArgument);
}

}  // namespace
}  // namespace zebra
