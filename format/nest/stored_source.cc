#include "format/nest/stored_source.h"

#include "format/column/stored_form.h"
#include "format/predicate/value_test.h"

namespace zebra {

void StoredSource::expect(const StoredNode&, size_t) {}

void StoredSource::prune(const ColumnTest&, size_t, size_t, uint8_t*) {}

void StoredSource::filter(const ColumnTest& test, size_t first, size_t count, uint8_t* mask) {
  const Column values = read(test.column, first, Selection::of(mask, count));
  const auto* is_null = std::get_if<IsNull>(&test.test);
  const bool has_values = values.null_count != values.length;
  Buffer passed =
      is_null == nullptr && has_values
          ? test_values(test.test, stored_type(layout().column(test.column).field->type), values)
          : make_bits(values.length, has_values);
  if (has_values && values.null_count != 0) {
    and_bits(passed.data(), values.validity.data(), values.length);
  }
  if (is_null != nullptr && !is_null->negated) invert_bits(passed.data(), values.length);
  thin_out_bits(mask, count, passed.data());
}

}  // namespace zebra
