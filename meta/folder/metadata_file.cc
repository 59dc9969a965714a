#include "meta/folder/metadata_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "zebra/error.h"

namespace zebra {
namespace {

constexpr uint64_t kFirstRead = 4096;

}  // namespace

template <typename Function>
auto MetadataFile::naming_the_file(Function function) const {
  try {
    return function();
  } catch (const Corruption& error) {
    fail(error.what());
  } catch (const UnsupportedFormat& error) {
    throw UnsupportedFormat(fmt::format("cannot read {}: {}", shown_, error.what()));
  }
}

MetadataFile::MetadataFile(const TableFolder& folder, const std::string& name)
    : shown_(folder.shown(name)), file_(folder.open_recorded(name)) {
  start_ = read(0, std::min(file_->size(), kFirstRead));
  frame_ = naming_the_file([&] { return decode_frame(name, start_, file_->size()); });
}

Record MetadataFile::record(size_t num_sizes) const {
  return naming_the_file([&] { return decode_record(head(), num_sizes); });
}

Summary MetadataFile::summary() const {
  return naming_the_file([&] { return decode_summary(head()); });
}

Contents MetadataFile::contents(size_t num_groups) const {
  return naming_the_file([&] {
    const std::vector<uint8_t> tail = read(frame_.tail_offset(), frame_.tail.size);
    frame_.check_tail(tail);
    return decode_contents(tail, num_groups);
  });
}

void MetadataFile::fail(std::string_view problem) const {
  throw Corruption(fmt::format("{} is damaged: {}", shown_, problem));
}

std::vector<uint8_t> MetadataFile::read(uint64_t offset, uint64_t size) const {
  if (offset + size <= start_.size())
    return {start_.data() + offset, start_.data() + offset + size};
  std::vector<uint8_t> bytes(size);
  bytes.resize(file_->read(offset, bytes));
  return bytes;
}

std::vector<uint8_t> MetadataFile::head() const {
  std::vector<uint8_t> bytes = read(sizeof(MetaFrame), frame_.head.size);
  frame_.check_head(bytes);
  return bytes;
}

}  // namespace zebra
