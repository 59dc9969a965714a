#pragma once

#include <cstdint>

#include "zebra/arrow.h"
#include "zebra/scan.h"

namespace zebra {

// Other Arrow layouts of the same values, for a consumer that would convert the plain ones more
// slowly. What is nested, or has an extension type, stays plain.
struct ArrowLayout {
  enum class Text : uint8_t {
    Offsets,
    Views,
    // Each batch has its own. Where few values repeat, it has an entry for each row.
    Dictionary,
  };

  Text text = Text::Offsets;  // Of strings and bytes.

  // In 32 or 64 bits if their precision allows. A value that does not fit throws InvalidArgument.
  bool narrow_decimals = false;
};

// As the functions that take no layout.
void export_schema(const Schema& schema, const ArrowLayout& layout, ArrowSchema* out);
void export_batch(const Schema& schema, const ArrowLayout& layout, Batch batch, ArrowArray* out);
void export_stream(BatchStream stream, const ArrowLayout& layout, ArrowArrayStream* out);

}  // namespace zebra
