#include <fmt/core.h>

#include <array>
#include <memory>
#include <utility>

#include "format/arrow/layouts.h"
#include "format/arrow/type_format.h"
#include "format/column/rows.h"
#include "format/language/spelling.h"
#include "format/schema/check.h"
#include "zebra/error.h"

namespace zebra {
namespace {

using Text = ArrowLayout::Text;

// What an exported struct points at. A consumer may move a child out and release the parent, so
// each child owns its own.
template <typename Struct, typename Contents>
struct Exported {
  Contents contents;
  std::vector<ArrowHandle<Struct>> children;
  std::vector<Struct*> child_pointers;
  ArrowHandle<Struct> dictionary;

  // Hands `self` over to `out`, whose other members are set.
  static void attach(std::unique_ptr<Exported> self, Struct* out) {
    for (ArrowHandle<Struct>& child : self->children) self->child_pointers.push_back(child.get());
    out->n_children = static_cast<int64_t>(self->children.size());
    out->children = self->child_pointers.data();
    if (self->dictionary->release != nullptr) out->dictionary = self->dictionary.get();
    out->private_data = self.release();
    out->release = [](Struct* released) {
      delete static_cast<Exported*>(released->private_data);
      released->release = nullptr;
    };
  }
};

struct SchemaTexts {
  std::string format;
  std::string name;
  std::string metadata;
};

struct ArrayBuffers {
  Column column;
  std::array<const void*, 4> pointers{};
  int64_t text_bytes = 0;  // Views have a last buffer, of the sizes of those that hold text.
};

using ExportedSchema = Exported<ArrowSchema, SchemaTexts>;
using ExportedArray = Exported<ArrowArray, ArrayBuffers>;

std::string export_metadata(const Metadata& metadata) {
  std::string out;
  const auto append_size = [&](size_t size) {
    const auto narrow = static_cast<int32_t>(size);
    out.append(reinterpret_cast<const char*>(&narrow), sizeof narrow);
  };
  if (!metadata.empty()) append_size(metadata.size());
  for (const auto& [key, value] : metadata) {
    for (const std::string* text : {&key, &value}) {
      append_size(text->size());
      out += *text;
    }
  }
  return out;
}

void export_node(std::unique_ptr<ExportedSchema> owner, int64_t flags, ArrowSchema* out) {
  const SchemaTexts& kept = owner->contents;
  *out = {.format = kept.format.c_str(),
          .name = kept.name.c_str(),
          .metadata = kept.metadata.empty() ? nullptr : kept.metadata.data(),
          .flags = flags};
  ExportedSchema::attach(std::move(owner), out);
}

std::vector<ArrowHandle<ArrowSchema>> export_fields(const std::vector<Field>& fields,
                                                    const ArrowLayout& wanted) {
  std::vector<ArrowHandle<ArrowSchema>> exported(fields.size());
  for (size_t i = 0; i < fields.size(); ++i) {
    const auto& [name, type, nullable, metadata] = fields[i];
    const ArrowLayout layout = layout_of(fields[i], wanted);
    auto owner = std::make_unique<ExportedSchema>(
        SchemaTexts{arrow_format(type), name, export_metadata(metadata)},
        export_fields(type.children, {}));
    std::string& format = owner->contents.format;
    if (layout.narrow_decimals) format = arrow_format(narrow_decimal(type));
    if (layout.text == Text::Views) format = "v" + arrow_format(type);
    if (layout.text == Text::Dictionary) {
      export_node(std::make_unique<ExportedSchema>(SchemaTexts{std::exchange(format, "i")}), 0,
                  owner->dictionary.get());
    }
    const int64_t flags =
        (nullable ? ARROW_FLAG_NULLABLE : 0) | (type.keys_sorted ? ARROW_FLAG_MAP_KEYS_SORTED : 0);
    export_node(std::move(owner), flags, exported[i].get());
  }
  return exported;
}

void export_column(const Field& field, const ArrowLayout& layout, Column source, ArrowArray* out);

std::vector<ArrowHandle<ArrowArray>> export_columns(const std::vector<Field>& fields,
                                                    const ArrowLayout& wanted,
                                                    std::vector<Column> columns) {
  if (columns.size() != fields.size()) {
    throw InvalidArgument(fmt::format("the batch has {} columns and its schema has {}",
                                      columns.size(), fields.size()));
  }
  std::vector<ArrowHandle<ArrowArray>> exported(fields.size());
  for (size_t i = 0; i < fields.size(); ++i) {
    export_column(fields[i], layout_of(fields[i], wanted), std::move(columns[i]),
                  exported[i].get());
  }
  return exported;
}

void export_column(const Field& field, const ArrowLayout& layout, Column source, ArrowArray* out) {
  const Type& type = field.type;
  auto owner = std::make_unique<ExportedArray>();
  auto& [column, pointers, text_bytes] = owner->contents;
  column = std::move(source);
  if (has_offsets(type) && column.offsets.empty()) column.offsets.push(int32_t{0});
  if (layout.narrow_decimals) narrow_decimals(field, column);
  if (layout.text == Text::Views) to_views(column);
  if (layout.text == Text::Dictionary) {
    export_column(field, {}, split_off_dictionary(type, column), owner->dictionary.get());
  }

  size_t count = 0;
  if (type.id != TypeId::Null) {
    pointers[count++] = column.null_count == 0 ? nullptr : column.validity.data();
  }
  if (has_offsets(type) && layout.text != Text::Dictionary)
    pointers[count++] = column.offsets.data();
  if (type.is_nested()) {
    owner->children = export_columns(type.children, {}, std::move(column.children));
  } else if (layout.text == Text::Views) {
    text_bytes = static_cast<int64_t>(column.values.size());
    if (text_bytes != 0) pointers[count++] = column.values.data();
    pointers[count++] = &text_bytes;
  } else if (type.id != TypeId::Null) {
    column.values.reserve(0);  // Some consumers refuse a null pointer even to no bytes.
    pointers[count++] = column.values.data();
  }
  *out = {.length = static_cast<int64_t>(column.length),
          .null_count = static_cast<int64_t>(column.null_count),
          .n_buffers = static_cast<int64_t>(count),
          .buffers = pointers.data()};
  ExportedArray::attach(std::move(owner), out);
}

}  // namespace

void export_schema(const Schema& schema, const ArrowLayout& layout, ArrowSchema* out) {
  for (const Field& field : schema.fields) {
    if (!is_valid(field.type)) {
      throw InvalidArgument("column " + quoted_for_message(field.name) + " has an invalid type");
    }
  }
  export_node(
      std::make_unique<ExportedSchema>(SchemaTexts{"+s", "", export_metadata(schema.metadata)},
                                       export_fields(schema.fields, layout)),
      0, out);
}

void export_schema(const Schema& schema, ArrowSchema* out) { export_schema(schema, {}, out); }

void export_batch(const Schema& schema, const ArrowLayout& layout, Batch batch, ArrowArray* out) {
  auto owner = std::make_unique<ExportedArray>();
  owner->children = export_columns(schema.fields, layout, std::move(batch.columns));
  *out = {.length = static_cast<int64_t>(batch.num_rows),
          .n_buffers = 1,
          .buffers = owner->contents.pointers.data()};
  ExportedArray::attach(std::move(owner), out);
}

void export_batch(const Schema& schema, Batch batch, ArrowArray* out) {
  export_batch(schema, {}, std::move(batch), out);
}

}  // namespace zebra
