#include "format/lanes/lane_writer.h"

#include <algorithm>

#include "format/column/gap_kernels.h"
#include "format/lanes/lane_kernels.h"
#include "format/lanes/packing.h"

namespace zebra {
namespace {

using Choice = LaneWriter::Choice;

constexpr size_t kUsesOfOneChoice = 32;
constexpr size_t kVectorsSampled = 3;

// Fills `steps` and returns where they start. The first step is free, so it repeats the second.
uint32_t find_steps(const uint32_t* values, size_t count, Vector& steps) {
  lane_kernels().subtract(values + 1, values, count - 1, steps.data() + 1);
  steps[0] = count > 1 ? steps[1] : 0;
  return values[0] - steps[0];
}

struct Runs {
  Runs(const uint32_t* all, size_t total) {
    const LaneKernels& kernels = lane_kernels();
    Vector& steps = values;
    Vector ends;  // The position of each run's last value.
    kernels.subtract(all + 1, all, total - 1, steps.data());
    steps[total - 1] = 1;
    count = kernels.find_outside(steps.data(), total, 0, 0, ends.data());
    for (size_t run = 0; run < count; ++run) values[run] = all[ends[run]];
    lengths[0] = ends[0] + 1;
    kernels.subtract(ends.data() + 1, ends.data(), count - 1, lengths.data() + 1);
  }

  size_t count;
  Vector values;
  Vector lengths;
};

// A later kind is slower to decode, so it must be clearly smaller.
void keep_better(Choice& best, const Choice& other) {
  if (other.size + other.size / 8 + 2 * sizeof(VectorHeader) < best.size) best = other;
}

Choice choose(const uint32_t* values, size_t count, VectorKind last_kind) {
  const Packing packed = choose_packing(values, count);
  Choice best = {VectorKind::Packed, packed, packed.size};
  if (packed.size <= packed_bytes(kVectorSize, 1) / 4) return best;

  Vector steps;
  find_steps(values, count, steps);
  const Packing delta = choose_packing(steps.data(), count);
  keep_better(best, {VectorKind::Delta, delta, sizeof(VectorHeader) + delta.size});

  if (last_kind == VectorKind::Runs &&
      lane_kernels().count_outside(steps.data(), count, 0, 0) < count / 2) {
    const Runs runs(values, count);
    const Packing lengths = choose_packing(runs.lengths.data(), runs.count);
    const size_t size = sizeof(VectorHeader) +
                        choose(runs.values.data(), runs.count, VectorKind::Delta).size +
                        lengths.size;
    // Runs are decoded one at a time.
    if (size + runs.count / 2 < best.size) keep_better(best, {VectorKind::Runs, lengths, size});
  }
  return best;
}

void write_as(const Choice& choice, const uint32_t* values, size_t count, Buffer& out) {
  if (choice.kind == VectorKind::Packed) {
    return write_packed(values, count, choose_packing(values, count, choice.packing), out);
  }
  const Choice packed = {.packing = choice.packing};
  VectorHeader header = {.kind = choice.kind};
  const size_t start = out.size();
  out.extend(sizeof header);
  if (choice.kind == VectorKind::Delta) {
    Vector steps;
    header.base = find_steps(values, count, steps);
    write_as(packed, steps.data(), count, out);
  } else {
    const Runs runs(values, count);
    header.base = static_cast<uint32_t>(runs.count);
    write_as(choose(runs.values.data(), runs.count, VectorKind::Delta), runs.values.data(),
             runs.count, out);
    write_as(packed, runs.lengths.data(), runs.count, out);
  }
  header.size = static_cast<uint16_t>(out.size() - start - sizeof header);
  store(out.data() + start, header);
}

}  // namespace

void LaneWriter::write(const uint32_t* values, size_t count, Buffer& out) {
  for (size_t first = 0; first < count; first += kVectorSize) {
    write_vector(values + first, std::min(kVectorSize, count - first), out);
  }
}

void LaneWriter::write_vector(const uint32_t* values, size_t count, Buffer& out) {
  const size_t start = out.size();
  if (uses_left_ != 0) {
    --uses_left_;
    write_as(choice_, values, count, out);
    if (out.size() - start <= choice_.size + choice_.size / 8 + packed_bytes(1, 1)) return;
    out.resize(start);
  }
  choice_ = choose(values, count, VectorKind::Runs);
  uses_left_ = kUsesOfOneChoice;
  write_as(choice_, values, count, out);
}

double estimate_lane_bits(const uint32_t* values, size_t count) {
  const size_t length = std::min(count, kVectorSize);
  const size_t samples = std::min(kVectorsSampled, count / length);
  size_t bytes = 0;
  for (size_t i = 0; i < samples; ++i) {
    bytes += choose(values + i * (count / samples), length, VectorKind::Runs).size;
  }
  return 8.0 * static_cast<double>(bytes) / static_cast<double>(samples * length);
}

double estimate_row_bits(const uint32_t* values, const uint8_t* valid, size_t rows) {
  if (valid == nullptr) return estimate_lane_bits(values, rows);
  Buffer stored(rows * sizeof(uint32_t));
  const size_t count = close_gaps(values, sizeof(uint32_t), valid, rows, stored.data());
  if (count == 0) return 0;
  return estimate_lane_bits(stored.as<uint32_t>(), count) * static_cast<double>(count) /
         static_cast<double>(rows);
}

}  // namespace zebra
