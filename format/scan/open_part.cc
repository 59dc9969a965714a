#include "format/scan/open_part.h"

#include <fmt/core.h>

#include "zebra/text.h"

namespace zebra {

std::vector<ChunkEntry> read_directory(const FileReader& file, const StoredColumn& column) {
  const Field& field = *column.field;
  return file.reading(
      [&] { return "the directory of column " + quoted_for_message(field.name); },
      [&] {
        std::vector<ChunkEntry> read = file.read_directory(column.position, column.per_row);
        for (const ChunkEntry& entry : read) {
          require(field.type.id == TypeId::Null ? entry.null_count == entry.length
                                                : field.nullable || entry.null_count == 0,
                  "a chunk's count of nulls does not suit its column");
        }
        return read;
      });
}

OpenPart::OpenPart(std::shared_ptr<const PartLayout> layout, PartSource source)
    : layout_(std::move(layout)), source_(std::move(source)) {}

const FileReader& OpenPart::file_of(size_t column) const {
  const std::lock_guard lock(mutex_);
  return open_file(layout_->column(column).group);
}

const FileReader& OpenPart::open_file(size_t group) const {
  if (const auto known = files_.find(group); known != files_.end()) return known->second;
  FileReader file(source_.files[group], layout_->groups()[group].size(), source_.num_rows);
  if (!files_.empty() && file.stripe_rows() != files_.begin()->second.stripe_rows()) {
    throw Corruption(fmt::format("{} is damaged: its stripes do not line up with those of {}",
                                 file.path(), files_.begin()->second.path()));
  }
  return files_.emplace(group, std::move(file)).first->second;
}

const std::vector<ChunkEntry>& OpenPart::directory(size_t column) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = directories_.find(column); known != directories_.end())
    return known->second;
  const StoredColumn& place = layout_->column(column);
  return directories_.emplace(column, read_directory(open_file(place.group), place)).first->second;
}

}  // namespace zebra
