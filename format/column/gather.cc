#include "format/column/gather.h"

#include <cstring>

#include "format/column/gather_kernels.h"
#include "format/column/text_column.h"

namespace zebra {
namespace {

void append_texts(const Column& source, std::span<const uint32_t> rows, Buffer& out,
                  uint32_t* ends) {
  for (const uint32_t row : rows) {
    const std::string_view text = source.text(row);
    copy_with_slack(add_stored_text(out, text.size()), text.data(), text.size());
    *ends++ = static_cast<uint32_t>(out.size());
  }
}

void append_numbers(size_t width, const Column& source, std::span<const uint32_t> rows,
                    Column& out) {
  gather_kernels().copy_equal(source.values.data(), source.length, width, rows.data(), rows.size(),
                              out.values.extend(rows.size() * width));
  out.length += rows.size();
}

}  // namespace

void append_rows(const Type& type, const Column& source, std::span<const uint32_t> rows,
                 Column& out) {
  if (!type.has_offsets()) return append_numbers(type.width(), source, rows, out);
  append_texts(source, rows, out.values, add_text_rows(out, rows.size()));
}

Gatherer::Gatherer(const Type& type, const Column& source)
    : source_(source), has_offsets_(type.has_offsets()) {
  const auto width = static_cast<uint32_t>(type.width());
  lengths_ = has_offsets_ ? length_extremes(source) : Extremes<uint32_t>{width, width};
  if (lengths_.min == lengths_.max || lengths_.max > kLargestBlock) return;
  const size_t block_size = block_size_for(lengths_.max);
  blocks_.resize(source.length * block_size);
  block_lengths_.resize(source.length);
  for (size_t row = 0; row < source.length; ++row) {
    const std::string_view text = source.text(row);
    copy_with_slack(blocks_.data() + row * block_size, text.data(), text.size());
    block_lengths_.data()[row] = static_cast<uint8_t>(text.size());
  }
}

void Gatherer::require_rows(const uint32_t* rows, size_t count) const {
  require(count == 0 || lane_kernels().extremes(rows, count).max < source_.length,
          "a code has no value");
}

void Gatherer::append(const uint32_t* rows, size_t count, Column& out) const {
  if (has_offsets_) return append_text(rows, count, out.values, add_text_rows(out, count));
  require_rows(rows, count);
  append_numbers(lengths_.max, source_, {rows, count}, out);
}

void Gatherer::append_text(const uint32_t* rows, size_t count, Buffer& out, uint32_t* ends) const {
  require_rows(rows, count);
  const size_t start = out.size();
  const uint32_t longest = lengths_.max;
  if (longest > kLargestBlock || start + count * longest > kMaxColumnText) {
    append_texts(source_, {rows, count}, out, ends);
  } else if (lengths_.min == longest) {
    gather_kernels().copy_equal(source_.values.data(), source_.length, longest, rows, count,
                                out.extend(count * longest));
    lane_kernels().count_up(static_cast<uint32_t>(start + longest), longest, count, ends);
  } else {
    out.reserve(start + count * longest);
    out.resize(gather_kernels().copy_padded(blocks_.data(), block_lengths_.data(),
                                            block_size_for(longest), rows, count, out.data(), start,
                                            ends));
  }
}

}  // namespace zebra
