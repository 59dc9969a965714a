#include "meta/stored/record.h"

#include <algorithm>

#include "meta/natural_order.h"
#include "meta/stored/flat.h"

namespace zebra {
namespace {

Offset<stored::Record> write_record(Builder& builder, const Record& record) {
  const auto name = builder.CreateString(record.name);
  const auto attempt = builder.CreateVector(record.attempt.bytes.data(), sizeof record.attempt);
  const auto sizes = builder.CreateVector(record.sizes);
  return stored::CreateRecord(
      builder, name, record.generation, attempt, record.num_rows, sizes,
      record.companions.empty() ? 0 : builder.CreateVectorOfStrings(record.companions));
}

Record read_record(const stored::Record& from, size_t num_sizes) {
  require(from.attempt()->size() == sizeof(RandomId), "a record has no attempt ID");
  require(from.sizes()->size() == num_sizes, "a record has the wrong number of files");
  Record record{from.name()->str(), from.generation(), load<RandomId>(from.attempt()->data()),
                from.num_rows(), std::vector<uint64_t>(num_sizes)};
  // The verifier does not check that the elements of a vector are aligned.
  std::memcpy(record.sizes.data(), from.sizes()->Data(), num_sizes * sizeof(uint64_t));
  if (from.companions() != nullptr) {
    for (const auto* token : *from.companions()) record.companions.push_back(token->str());
  }
  return record;
}

std::vector<Record> read_records(const flatbuffers::Vector<Offset<stored::Record>>& from,
                                 size_t num_sizes) {
  std::vector<Record> records;
  records.reserve(from.size());
  for (const stored::Record* record : from) records.push_back(read_record(*record, num_sizes));
  return records;
}

}  // namespace

std::vector<uint8_t> encode_record(const Record& record) {
  Builder builder;
  return finished(builder, write_record(builder, record));
}

std::vector<uint8_t> encode_contents(const Contents& contents) {
  Builder builder;
  const auto parts = write_each(builder, contents.parts, write_record);
  const auto merged = write_each(builder, contents.merged, write_record);
  const auto blocks = write_each(builder, contents.meta_blocks, write_record);
  return finished(builder, stored::CreateContents(builder, parts, merged, blocks));
}

Record decode_record(Bytes bytes, size_t num_sizes) {
  return read_record(verified_root<stored::Record>(bytes), num_sizes);
}

Contents decode_contents(Bytes bytes, size_t num_groups) {
  const auto& contents = verified_root<stored::Contents>(bytes);
  return {read_records(*contents.parts(), num_groups), read_records(*contents.merged(), num_groups),
          read_records(*contents.meta_blocks(), 1)};
}

void sort_by_name(std::vector<Record>& records) {
  std::ranges::sort(records, naturally_before, &Record::name);
}

const Record* find_by_name(const std::vector<Record>& records, const std::string& name) {
  const auto found = std::ranges::find(records, name, &Record::name);
  return found == records.end() ? nullptr : &*found;
}

}  // namespace zebra
