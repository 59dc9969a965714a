#include "reader/scanner/cell_texts.h"

#include "format/base/ordinal.h"
#include "format/column/text_column.h"
#include "format/key/cell_bytes.h"
#include "zebra/json.h"
#include "zebra/text.h"

namespace zebra {

void write_cell_values(const Field& field, const Column& values, Column& cells) {
  cells = field.type.is_nested() ? format_json(field, values, 0, values.length)
                                 : to_cell_bytes(field.type, values, std::move(cells));
}

Column map_qualifiers(std::string_view prefix, const Type& key_type, const Column& keys) {
  Column texts = empty_column({});
  std::string made;
  for (size_t row = 0; row < keys.length; ++row) {
    if (key_type.id == TypeId::FixedBytes) {
      made.clear();
      append_cell_bytes(key_type, keys, row, made);
    } else if (!is_text(key_type)) {
      made = format_value(key_type, keys, row);
    }
    const std::string_view key = key_type.has_text_offsets() ? keys.text(row) : made;
    texts.values.append(prefix.data(), prefix.size());
    texts.values.append(key.data(), key.size());
    if (texts.values.size() > kMaxColumnText) {
      throw InvalidArgument("the qualifiers of a few rows take more than 2 GiB");
    }
    *add_text_rows(texts, 1) = static_cast<uint32_t>(texts.values.size());
  }
  return texts;
}

}  // namespace zebra
