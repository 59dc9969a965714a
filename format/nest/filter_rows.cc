#include "format/nest/filter_rows.h"

#include "format/column/stored_form.h"
#include "format/lanes/lane_kernels.h"
#include "format/nest/items.h"
#include "format/predicate/value_test.h"

namespace zebra {
namespace {

class Sieve {
 public:
  enum class Pass : uint8_t { Statistics, Values };

  Sieve(StoredSource& source, const Window& window, Pass pass)
      : source_(source), first_(window.first()), rows_(window.length()), pass_(pass) {}

  void narrow(const Condition& condition, uint8_t* mask) {
    if (!any_bit(mask, rows_)) return;
    std::visit([&](const auto& node) { narrow_by(node, mask); }, condition.node);
  }

 private:
  Buffer copy_of(const uint8_t* mask) const {
    Buffer copy;
    copy.append(mask, bitmap_bytes(rows_));
    return copy;
  }

  void narrow_by(const AllOf& all, uint8_t* mask) {
    for (const Condition& term : all.terms) narrow(term, mask);
  }

  void narrow_by(const AnyOf& any, uint8_t* mask) {
    Buffer failed_so_far = copy_of(mask);
    for (const Condition& term : any.terms) {
      Buffer passed = copy_of(failed_so_far.data());
      narrow(term, passed.data());
      and_not_bits(failed_so_far.data(), passed.data(), rows_);
    }
    and_not_bits(mask, failed_so_far.data(), rows_);
  }

  void narrow_by(const ColumnTest& test, uint8_t* mask) {
    pass_ == Pass::Statistics ? source_.prune(test, first_, rows_, mask)
                              : source_.filter(test, first_, rows_, mask);
  }

  void narrow_by(const ColumnComparison& comparison, uint8_t* mask) {
    if (pass_ == Pass::Statistics) return;
    const Selection wanted = Selection::of(mask, rows_);
    const Column left = source_.read(comparison.left, first_, wanted);
    const Column right = source_.read(comparison.right, first_, wanted);
    if (left.null_count == wanted.count || right.null_count == wanted.count) {
      return fill_bits(mask, 0, rows_, false);
    }
    const auto type_of = [&](size_t column) {
      return stored_type(source_.layout().column(column).field->type);
    };
    Buffer passed = compare_values(comparison, type_of(comparison.left), left,
                                   type_of(comparison.right), right);
    for (const Column* side : {&left, &right}) {
      if (side->null_count != 0) and_bits(passed.data(), side->validity.data(), wanted.count);
    }
    thin_out_bits(mask, rows_, passed.data());
  }

  void narrow_by(const AnyItem& any, uint8_t* mask) {
    if (pass_ == Pass::Statistics) return;
    const Selection wanted = Selection::of(mask, rows_);
    Items items(source_, any.ends, first_, wanted);
    for (const Pass pass : {Pass::Statistics, Pass::Values}) {
      Sieve sieve(source_, items.window(), pass);
      for (const Condition& term : any.terms) sieve.narrow(term, items.window().mask());
    }
    Buffer offsets = items.take_offsets();
    auto* counts = offsets.as<uint32_t>();
    lane_kernels().subtract(counts + 1, counts, wanted.count, counts);
    Buffer passed = make_bits(wanted.count, false);
    lane_kernels().mark_inside(counts, wanted.count, 0, 0, passed.data());
    if (!any.negated) invert_bits(passed.data(), wanted.count);
    thin_out_bits(mask, rows_, passed.data());
  }

  StoredSource& source_;
  size_t first_;
  size_t rows_;
  Pass pass_;
};

}  // namespace

void prune_rows(const Condition& condition, StoredSource& source, Window& rows) {
  Sieve(source, rows, Sieve::Pass::Statistics).narrow(condition, rows.mask());
}

void filter_rows(const Condition& condition, StoredSource& source, Window& rows) {
  Sieve(source, rows, Sieve::Pass::Values).narrow(condition, rows.mask());
}

}  // namespace zebra
