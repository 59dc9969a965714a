#include "format/arrow/child_rows.h"

#include <algorithm>
#include <utility>

namespace zebra {
namespace {

void expect_within(bool sound) {
  if (!sound) throw InvalidArgument("a nested Arrow array points outside its children");
}

}  // namespace

ChildRows::ChildRows(const Type& type)
    : id_(type.id), fixed_size_(type.id == TypeId::Record ? 1 : static_cast<size_t>(type.size)) {}

ChildRows::ChildRows(const Type& type, const Column& column) : ChildRows(type) {
  offsets_ = column.offsets.data();
}

ChildRows::ChildRows(const Type& type, std::string_view format, const ArrowArray& array)
    : ChildRows(type) {
  if (static_cast<size_t>(array.n_children) != type.children.size()) {
    throw InvalidArgument("its Arrow array does not have the layout that its schema gives");
  }
  offset_ = static_cast<size_t>(array.offset);
  for (int64_t i = 0; i < array.n_children; ++i) {
    child_length_ = std::min(child_length_, static_cast<size_t>(array.children[i]->length));
  }
  if (!have_offsets() || array.length == 0) return;
  const int64_t last = format.starts_with("+v") ? 2 : 1;
  if (array.n_buffers <= last || array.buffers[1] == nullptr || array.buffers[last] == nullptr) {
    throw InvalidArgument("its Arrow array lacks a buffer");
  }
  is_wide_ = format.ends_with('L');
  offsets_ = static_cast<const uint8_t*>(array.buffers[1]);
  if (last == 2) sizes_ = static_cast<const uint8_t*>(array.buffers[2]);
}

size_t ChildRows::number(const uint8_t* numbers, size_t row) const {
  return is_wide_ ? load<uint64_t>(numbers + 8 * (offset_ + row))
                  : load<uint32_t>(numbers + 4 * (offset_ + row));
}

ChildRows::Range ChildRows::of(size_t first, size_t count) const {
  if (count == 0) return {};
  Range range = {(offset_ + first) * fixed_size_, count * fixed_size_};
  if (have_offsets()) {
    range.first = number(offsets_, first);
    range.count =
        are_contiguous() ? number(offsets_, first + count) - range.first : number(sizes_, first);
  }
  if (range.count == 0) return {};
  expect_within(range.first <= child_length_ && range.count <= child_length_ - range.first);
  return range;
}

bool ChildRows::lie_in_nulls(const FlatArray& array, size_t first, size_t count) const {
  bool found = false;
  if (!have_offsets() || !array.may_have_nulls()) return found;
  const Buffer validity = array.copy_validity(first, count);
  for_each_bit(validity.data(), count, false, [&](size_t i) {
    found |= number(offsets_, first + i) != number(offsets_, first + i + 1);
  });
  return found;
}

void ChildRows::append_ends(size_t first, size_t count, Column& out) const {
  const size_t start = number(offsets_, first);
  const size_t shift = out.children[0].length - start;
  auto* ends = reinterpret_cast<uint32_t*>(out.offsets.extend(count * sizeof(uint32_t)));
  bool ascend = true;
  for (size_t i = 0, previous = start; i < count; ++i) {
    const size_t end = number(offsets_, first + i + 1);
    ascend &= std::exchange(previous, end) <= end;
    ends[i] = static_cast<uint32_t>(end + shift);
  }
  expect_within(ascend);
}

}  // namespace zebra
