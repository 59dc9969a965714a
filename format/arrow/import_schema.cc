#include <fmt/core.h>

#include "format/arrow/type_format.h"
#include "format/base/bytes.h"
#include "format/language/spelling.h"
#include "format/schema/check.h"
#include "zebra/arrow.h"
#include "zebra/error.h"

namespace zebra {
namespace {

std::string_view text_of(const char* text) { return text == nullptr ? "" : text; }

// A count of pairs, then each key and value behind its length; all numbers are int32.
Metadata import_metadata(const char* at) {
  const auto take_size = [&] {
    const auto size = load<int32_t>(at);
    if (size < 0) throw InvalidArgument("the metadata of an Arrow schema holds a negative length");
    at += sizeof size;
    return static_cast<size_t>(size);
  };
  Metadata metadata(at == nullptr ? 0 : take_size());
  for (auto& [key, value] : metadata) {
    for (std::string* text : {&key, &value}) {
      const size_t size = take_size();
      text->assign(at, size);
      at += size;
    }
  }
  return metadata;
}

// What holds the values of a dictionary or run-end layout; null for any other.
const ArrowSchema* encoded_values(const ArrowSchema& source) {
  const bool has_run_ends = text_of(source.format) == "+r" && source.n_children == 2;
  return has_run_ends ? source.children[1] : source.dictionary;
}

Field import_within(std::string_view column, const ArrowSchema& source, int depth) {
  Field field{.name = std::string(text_of(source.name)),
              .nullable = (source.flags & ARROW_FLAG_NULLABLE) != 0,
              .metadata = import_metadata(source.metadata)};
  const ArrowSchema* values = &source;
  while (const ArrowSchema* inner = encoded_values(*values)) {
    values = inner;
    // An extension type's name and parameters stand with the values.
    for (auto& entry : import_metadata(values->metadata))
      field.metadata.push_back(std::move(entry));
  }
  const std::optional<Type> type = type_from_arrow_format(text_of(values->format));
  if (!type) {
    throw InvalidArgument(fmt::format("column {} has the Arrow type {}, which Zebra cannot store",
                                      quoted_for_message(column),
                                      describe_arrow_format(text_of(values->format))));
  }
  field.type = *type;
  if (!type->is_nested()) return field;
  // A map is two fields deep. `check_schema` counts exactly.
  if (depth > 2 * kMaxNesting) {
    throw InvalidArgument(fmt::format("column {} is {}", quoted_for_message(column), too_deep()));
  }
  std::vector<Field>& children = field.type.children;
  for (int64_t i = 0; i < values->n_children; ++i) {
    children.push_back(import_within(column, *values->children[i], depth + 1));
  }
  if (type->id != TypeId::Map) return field;
  if (children.size() != 1 || children[0].type.children.size() != 2) {
    throw InvalidArgument(
        fmt::format("column {} has a map whose entries are not pairs", quoted_for_message(column)));
  }
  field.type.keys_sorted = (values->flags & ARROW_FLAG_MAP_KEYS_SORTED) != 0;
  // Arrow requires this, but not every producer says so.
  children[0].nullable = children[0].type.children[0].nullable = false;
  return field;
}

}  // namespace

Schema import_schema(const ArrowSchema& source) {
  if (source.release == nullptr) throw InvalidArgument("the Arrow schema was already released");
  if (text_of(source.format) != "+s") {
    throw InvalidArgument("the Arrow data is a single array; a table needs record batches");
  }
  Schema schema{.metadata = import_metadata(source.metadata)};
  for (int64_t i = 0; i < source.n_children; ++i) {
    schema.fields.push_back(
        import_within(text_of(source.children[i]->name), *source.children[i], 0));
  }
  check_schema(schema);
  return schema;
}

}  // namespace zebra
