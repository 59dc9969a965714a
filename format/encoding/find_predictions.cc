#include "format/encoding/find_predictions.h"

#include <algorithm>
#include <utility>

#include "format/encoding/page_size.h"
#include "format/lanes/lane_kernels.h"
#include "format/lanes/lane_writer.h"

namespace zebra {
namespace {

constexpr size_t kLeastRows = 2 * kMaxPageRows;
constexpr size_t kReach = 8;  // How many coded columns away a source may be.
constexpr size_t kRowsSampled = 1024;
constexpr size_t kRepeatsWanted = 48;
constexpr double kBitsOfAWrongGuess = 56;

// A larger table falls out of the processor's first cache, and guessing then takes longer than
// decoding the column would.
constexpr size_t kLargestTable = size_t{1} << 14;

// Reading a predicted column alone reads its sources too, so a small gain is not worth it.
bool worthwhile(double bits_before, double bits_after) {
  return bits_after + 3 <= bits_before && bits_after <= 0.75 * bits_before;
}

// For each row of `values`, which stand in the rows of `chunk` from `first` on, a multiple of 8.
double stored_bits(const RowCodes& chunk, size_t first, const uint32_t* values, size_t rows) {
  const uint8_t* valid = chunk.validity != nullptr ? chunk.validity + first / 8 : nullptr;
  const double bits = estimate_row_bits(values, valid, rows);
  return bits != 0 ? bits : kBitsOfAWrongGuess;
}

size_t sampled_row(size_t i, size_t rows) {
  return i * 0x9E3779B9 % (uint64_t{1} << 32) * rows >> 32;
}

struct CodedColumn : RowCodes {
  uint32_t position;
  double bits;
  std::vector<uint32_t> sample;  // The codes of the same scattered rows in every column.
  bool is_source = false;
  bool is_predicted = false;
};

struct Candidate {
  double bits_saved;
  CodedColumn* target;
  CodedColumn* first;
  CodedColumn* second;  // Null if there is one source.
  bool by_table;
};

size_t stride_of(const CodedColumn* second) { return second != nullptr ? second->num_codes : 1; }

std::vector<uint32_t> sample_codes(const uint32_t* codes, size_t rows) {
  std::vector<uint32_t> sample(kRowsSampled);
  for (size_t i = 0; i < kRowsSampled; ++i) sample[i] = codes[sampled_row(i, rows)];
  return sample;
}

// Some pairs of sampled rows in which the sources have the same codes.
std::vector<std::pair<size_t, size_t>> find_repeats(const CodedColumn& first,
                                                    const CodedColumn* second) {
  std::vector<std::pair<size_t, size_t>> repeats;
  repeats.reserve(kRepeatsWanted);
  const auto key_of = [&](size_t i) {
    return first.sample[i] * stride_of(second) + (second != nullptr ? second->sample[i] : 0);
  };
  // A key that loses its slot to another only goes unnoticed.
  std::array<uint16_t, 2 * kRowsSampled> last_seen{};
  for (uint16_t i = 1; i < kRowsSampled && repeats.size() < kRepeatsWanted; ++i) {
    const size_t before =
        std::exchange(last_seen[(key_of(i) * 0x9E3779B97F4A7C15 >> 32) % last_seen.size()], i);
    if (before != 0 && key_of(before) == key_of(i)) repeats.emplace_back(before, i);
  }
  return repeats;
}

// Adds the columns that seem to be a function of the sources.
void find_tables(std::span<CodedColumn> targets, CodedColumn& first, CodedColumn* second,
                 size_t rows, std::vector<Candidate>& candidates) {
  if (first.num_codes > std::min(rows, kLargestTable) / stride_of(second)) return;
  const auto repeats = find_repeats(first, second);
  if (repeats.size() < kRepeatsWanted / 2) return;
  for (CodedColumn& target : targets) {
    if (&target == &first || &target == second) continue;
    const auto wrong = std::ranges::count_if(repeats, [&](const auto& pair) {
      return target.sample[pair.first] != target.sample[pair.second] &&
             !target.is_null(sampled_row(pair.first, rows)) &&
             !target.is_null(sampled_row(pair.second, rows));
    });
    const double bits =
        kBitsOfAWrongGuess * static_cast<double>(wrong) / static_cast<double>(repeats.size()) +
        (second != nullptr ? 1 : 0);
    if (worthwhile(target.bits, bits))
      candidates.push_back({target.bits - bits, &target, &first, second, true});
  }
}

// Adds the columns that stay close to the source.
void find_followers(std::span<CodedColumn> targets, CodedColumn& source, size_t rows,
                    std::vector<Candidate>& candidates) {
  for (CodedColumn& target : targets) {
    if (&target == &source || !worthwhile(target.bits, 0) || !worthwhile(source.bits, 0)) continue;
    constexpr size_t kCount = kVectorSize / 2;
    Vector errors;
    const size_t first = rows / 2 / 8 * 8;
    lane_kernels().subtract(target.codes + first, source.codes + first, kCount, errors.data());
    const double bits = stored_bits(target, first, errors.data(), kCount);
    if (worthwhile(target.bits, bits))
      candidates.push_back({target.bits - bits, &target, &source, nullptr, false});
  }
}

std::vector<Candidate> find_candidates(std::span<CodedColumn> columns, size_t rows) {
  std::vector<Candidate> candidates;
  for (size_t i = 0; i < columns.size(); ++i) {
    const size_t begin = i - std::min(i, kReach);
    const size_t end = std::min(columns.size(), i + kReach + 1);
    const std::span<CodedColumn> near = columns.subspan(begin, end - begin);
    find_followers(near, columns[i], rows, candidates);
    find_tables(near, columns[i], nullptr, rows, candidates);
    for (size_t j = i + 1; j < std::min(end, i + kReach / 2); ++j) {
      find_tables(near, columns[i], &columns[j], rows, candidates);
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::bits_saved);
  return candidates;
}

// Tries a candidate on all rows. If it does well, the target's codes become the errors.
Prediction try_candidate(const Candidate& candidate, size_t rows) {
  const CodedColumn& first = *candidate.first;
  const CodedColumn& last = candidate.second != nullptr ? *candidate.second : first;
  uint32_t* codes = candidate.target->codes;
  std::vector<uint32_t> sources = {first.position};
  if (candidate.second != nullptr) sources.push_back(last.position);
  const auto stride = static_cast<uint32_t>(stride_of(candidate.second));
  Prediction prediction = candidate.by_table
                              ? Prediction::learn_table(sources, stride, first.num_codes * stride,
                                                        {first.codes, last.codes}, codes,
                                                        candidate.target->validity, rows)
                              : Prediction::same_as(first.position);
  Buffer error_memory(rows * sizeof(uint32_t));
  auto* errors = error_memory.as<uint32_t>();
  for (size_t row = 0; row < rows; row += kMaxPageRows) {
    const size_t count = std::min(kMaxPageRows, rows - row);
    prediction.guess({first.codes + row, last.codes + row}, count, errors + row);
    lane_kernels().subtract(codes + row, errors + row, count, errors + row);
  }
  Buffer stored;
  prediction.write(stored);
  const double bits = stored_bits(*candidate.target, 0, errors, rows) +
                      8.0 * static_cast<double>(stored.size()) / static_cast<double>(rows);
  if (!worthwhile(candidate.target->bits, bits)) return {};
  std::copy_n(errors, rows, codes);
  return prediction;
}

}  // namespace

std::vector<Prediction> predict_columns(std::span<const RowCodes> chunks, size_t rows) {
  std::vector<Prediction> predictions(chunks.size());
  if (rows < kLeastRows || chunks.size() < 2) return predictions;
  std::vector<CodedColumn> columns;
  for (uint32_t position = 0; position < chunks.size(); ++position) {
    const RowCodes& chunk = chunks[position];
    if (chunk.num_codes <= 1) continue;
    columns.push_back({chunk, position, stored_bits(chunk, 0, chunk.codes, rows),
                       sample_codes(chunk.codes, rows)});
  }

  size_t failures = 0;
  for (const Candidate& candidate : find_candidates(columns, rows)) {
    CodedColumn& target = *candidate.target;
    CodedColumn& last = candidate.second != nullptr ? *candidate.second : *candidate.first;
    if (target.is_source || target.is_predicted || candidate.first->is_predicted ||
        last.is_predicted)
      continue;
    Prediction prediction = try_candidate(candidate, rows);
    if (prediction.sources().empty()) {
      if (++failures > columns.size() / 2) break;
      continue;
    }
    predictions[target.position] = std::move(prediction);
    target.is_predicted = candidate.first->is_source = last.is_source = true;
  }
  return predictions;
}

}  // namespace zebra
