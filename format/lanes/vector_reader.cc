#include "format/lanes/vector_reader.h"

#include <algorithm>

#include "format/lanes/lane_kernels.h"
#include "format/lanes/patches.h"

namespace zebra {
namespace {

void read_packed_span(const VectorBytes& vector, size_t first, size_t count, uint32_t* out) {
  const VectorHeader& header = vector.header;
  ByteReader body(vector.body());
  const uint8_t* packed = body.take(packed_bytes(vector.length, header.width)).data();
  if (count <= kMostValuesPicked) {
    for (size_t i = 0; i < count; ++i) out[i] = packed_value(header, packed, first + i);
  } else if (first == 0) {
    lane_kernels().unpack(packed, count, header.base, header.width, out);
  } else {
    Vector values;
    lane_kernels().unpack(packed, first + count, header.base, header.width, values.data());
    std::copy_n(values.data() + first, count, out);
  }
  if (!body.rest().empty()) apply_patches(header, body.rest(), vector.length, first, count, out);
}

void read_delta_span(const VectorBytes& vector, size_t first, size_t count, uint32_t* out) {
  const LaneKernels& kernels = lane_kernels();
  ByteReader body(vector.body());
  Vector steps;
  read_packed_span(take_vector(body, vector.length, VectorKind::Packed), 0, first + count,
                   steps.data());
  const auto start = static_cast<uint32_t>(vector.header.base + kernels.sum(steps.data(), first));
  kernels.running_sums(steps.data() + first, count, start, out);
}

void read_runs_span(const VectorBytes& vector, size_t first, size_t count, uint32_t* out) {
  const LaneKernels& kernels = lane_kernels();
  const size_t runs = vector.header.base;
  require(runs <= vector.length, "a vector has more runs than values");
  ByteReader body(vector.body());
  const VectorBytes run_values = take_vector(body, runs, VectorKind::Delta);
  Vector lengths;
  Vector ends;
  read_vector(body, runs, VectorKind::Packed, lengths.data());
  require(kernels.sum(lengths.data(), runs) == vector.length, "a vector's runs do not add up");
  kernels.running_sums(lengths.data(), runs, 0, ends.data());
  const size_t first_run = kernels.count_up_to(ends.data(), static_cast<uint32_t>(first));
  if (count == 1) return read_span(run_values, first_run, 1, out);
  const size_t last_run =
      kernels.count_up_to(ends.data(), static_cast<uint32_t>(first + count - 1));
  lengths[first_run] = static_cast<uint32_t>(ends[first_run] - first);
  lengths[last_run] -= static_cast<uint32_t>(ends[last_run] - (first + count));
  Vector values;
  read_span(run_values, first_run, last_run + 1 - first_run, values.data());
  kernels.repeat(values.data(), lengths.data() + first_run, last_run + 1 - first_run, out);
}

}  // namespace

void read_vector(ByteReader& from, size_t count, VectorKind last_kind, uint32_t* out) {
  const LaneKernels& kernels = lane_kernels();
  const VectorBytes vector = take_vector(from, count, last_kind);
  const VectorHeader header = vector.header;
  ByteReader body(vector.body());
  if (header.kind == VectorKind::Packed) {
    const Bytes packed = body.take(packed_bytes(count, header.width));
    kernels.unpack(packed.data(), count, header.base, header.width, out);
    if (!body.rest().empty()) apply_patches(header, body.rest(), count, 0, count, out);
  } else if (header.kind == VectorKind::Delta) {
    const auto steps = ByteReader(body).read<VectorHeader>();
    if (steps.kind == VectorKind::Packed && steps.size == 0 && steps.width == 0) {
      return kernels.count_up(header.base + steps.base, steps.base, count, out);
    }
    read_vector(body, count, VectorKind::Packed, out);
    kernels.running_sums(out, count, header.base, out);
  } else {
    const size_t runs = header.base;
    require(runs <= count, "a vector has more runs than values");
    Vector values;
    Vector lengths;
    read_vector(body, runs, VectorKind::Delta, values.data());
    read_vector(body, runs, VectorKind::Packed, lengths.data());
    require(kernels.sum(lengths.data(), runs) == count, "a vector's runs do not add up");
    kernels.repeat(values.data(), lengths.data(), runs, out);
  }
}

void read_span(const VectorBytes& vector, size_t first, size_t count, uint32_t* out) {
  if (vector.header.kind == VectorKind::Packed) return read_packed_span(vector, first, count, out);
  if (vector.header.kind == VectorKind::Delta) return read_delta_span(vector, first, count, out);
  read_runs_span(vector, first, count, out);
}

}  // namespace zebra
