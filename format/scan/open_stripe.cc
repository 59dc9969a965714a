#include "format/scan/open_stripe.h"

#include <fmt/core.h>

#include <algorithm>

#include "format/column/stored_form.h"
#include "format/predicate/like.h"
#include "zebra/text.h"

namespace zebra {
namespace {

std::string word_to_find(const ValueTest& test) {
  if (const auto* like = std::get_if<Like>(&test)) return longest_literal(*like);
  const auto* texts = std::get_if<InTextRanges>(&test);
  if (texts == nullptr || texts->ranges.empty() || !texts->ranges.back().high) return "";
  // Whatever lies between two texts starts with what they have in common.
  const std::string& low = texts->ranges.front().low;
  return {low.begin(), std::ranges::mismatch(low, *texts->ranges.back().high).in1};
}

}  // namespace

OpenChunk::OpenChunk(const OpenPart& part, size_t stripe, uint64_t first_row, size_t column)
    : field_(*part.layout().column(column).field),
      stored_type_(zebra::stored_type(field_.type)),
      file_(part.file_of(column)),
      entry_(part.directory(column)[stripe]),
      first_row_(first_row),
      stripe_rows_(part.layout().column(column).per_row ? 0 : file_.stripe_rows()[stripe]) {}

Verdict OpenChunk::judge(const ValueTest& test) const {
  return zebra::judge(test, stored_type_, {entry_.length, entry_.null_count, entry_.bounds, ""});
}

const ChunkHead& OpenChunk::head() const {
  const std::lock_guard lock(mutex_);
  if (head_) return *head_;
  return reading(0, entry_.length,
                 [&]() -> const ChunkHead& { return head_.emplace(file_, entry_, stored_type_); });
}

const CodeSet& OpenChunk::passing(const ValueTest& test) const {
  const Codebook& codebook = *head().codebook;
  const std::lock_guard lock(mutex_);
  return code_sets_.try_emplace(&test, codebook, test).first->second;
}

const Sieve* OpenChunk::sieve(const ValueTest& test) const {
  const Decoder& decoder = *head().decoder;
  const std::lock_guard lock(mutex_);
  const auto [place, is_new] = sieves_.try_emplace(&test);
  if (is_new) place->second = decoder.sieve(word_to_find(test));
  return place->second.get();
}

void OpenChunk::fail(std::string_view problem) const {
  reading(0, entry_.length, [&] { malformed(std::string(problem)); });
  __builtin_unreachable();
}

std::string OpenChunk::describe(size_t first, size_t count) const {
  if (stripe_rows_ != 0) {
    first = 0;
    count = stripe_rows_;
  }
  return fmt::format("column {}, rows {} to {} of the part", quoted_for_message(field_.name),
                     first_row_ + first, first_row_ + first + count - 1);
}

const OpenChunk& OpenStripe::chunk(size_t column) const {
  const std::lock_guard lock(mutex_);
  return chunks_.try_emplace(column, *part_, index_, first_row_, column).first->second;
}

}  // namespace zebra
