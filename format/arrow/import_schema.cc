#include "format/arrow/import_schema.h"

#include <fmt/core.h>

#include "format/arrow/type_format.h"
#include "format/base/bytes.h"
#include "format/language/spelling.h"
#include "format/schema/check.h"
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

}  // namespace

Field import_field(const ArrowSchema& source) {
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
                                      quoted_for_message(field.name),
                                      describe_arrow_format(text_of(values->format))));
  }
  field.type = *type;
  return field;
}

Schema import_schema(const ArrowSchema& source) {
  if (source.release == nullptr) throw InvalidArgument("the Arrow schema was already released");
  if (text_of(source.format) != "+s") {
    throw InvalidArgument("the Arrow data is a single array; a table needs record batches");
  }
  Schema schema{.metadata = import_metadata(source.metadata)};
  for (int64_t i = 0; i < source.n_children; ++i) {
    schema.fields.push_back(import_field(*source.children[i]));
  }
  check_schema(schema);
  return schema;
}

}  // namespace zebra
