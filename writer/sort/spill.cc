#include "writer/sort/spill.h"

#include <deque>

#include "format/base/checksum.h"
#include "meta/layout.h"
#include "zebra/error.h"

// Buffers are written as they are: encoding them would cost more than the disk does. Where they
// lie, and their checksums, stay in memory.

namespace zebra {
namespace {

void pack(const Column& column, Buffer& out) {
  out.push<uint64_t>(column.null_count);
  for (const Buffer* buffer : {&column.validity, &column.offsets, &column.values}) {
    out.push<uint64_t>(buffer->size());
    out.append(buffer->data(), buffer->size());
  }
}

Column unpack(ByteReader& in, size_t rows) {
  Column column{.length = rows, .null_count = in.read<uint64_t>()};
  for (Buffer* buffer : {&column.validity, &column.offsets, &column.values}) {
    const Bytes bytes = in.take(in.read<uint64_t>());
    if (!bytes.empty()) buffer->append(bytes.data(), bytes.size());
  }
  return column;
}

class SpillFiles {
 public:
  explicit SpillFiles(const Table& table) : table_(table) {}
  SpillFiles(const SpillFiles&) = delete;
  SpillFiles& operator=(const SpillFiles&) = delete;
  ~SpillFiles() {
    for (size_t group = 0; group < table_.num_groups(); ++group) {
      table_.folder.try_remove(spill_file(group, id_));
    }
  }

  void write_all(const BatchSource& source) {
    const auto& groups = table_.definition.groups;
    std::vector<std::unique_ptr<WritableFile>> files;
    files.reserve(groups.size());
    for (size_t group = 0; group < groups.size(); ++group) {
      files.push_back(table_.folder.storage().create(table_.folder.path(spill_file(group, id_)),
                                                     {groups[group].access, true}));
    }
    std::vector<uint64_t> ends(groups.size());
    Buffer packed;
    while (const std::optional<Batch> batch = source()) {
      for (size_t group = 0; group < groups.size(); ++group) {
        packed.resize(0);
        for (const size_t column : groups[group].columns) pack(batch->columns[column], packed);
        files[group]->append(packed.bytes());
        pieces_.push_back({batch->num_rows, ends[group], packed.size(),
                           checksum(packed.bytes(), id_, ends[group])});
        ends[group] += packed.size();
      }
    }
    for (const auto& file : files) file->close();
  }

  std::optional<Batch> read_next() {
    if (pieces_.empty()) return std::nullopt;
    Batch batch{pieces_.front().rows, std::vector<Column>(table_.definition.schema.fields.size())};
    for (size_t group = 0; group < table_.num_groups(); ++group, pieces_.pop_front()) {
      const Buffer packed = read_piece(spill_file(group, id_), pieces_.front());
      ByteReader in(packed.bytes());
      for (const size_t column : table_.definition.groups[group].columns) {
        batch.columns[column] = unpack(in, batch.num_rows);
      }
    }
    return batch;
  }

 private:
  // One group's share of one batch.
  struct Piece {
    size_t rows;
    uint64_t offset;
    size_t size;
    uint64_t checksum;
  };

  Buffer read_piece(const std::string& name, const Piece& piece) const {
    Buffer packed(piece.size);
    const auto file = table_.folder.open_recorded(name);
    if (file->read(piece.offset, {packed.data(), packed.size()}) != piece.size ||
        checksum(packed.bytes(), id_, piece.offset) != piece.checksum) {
      throw Corruption(table_.folder.shown(name) + " does not read back as it was written");
    }
    return packed;
  }

  const Table& table_;
  const RandomId id_ = RandomId::generate();
  std::deque<Piece> pieces_;
};

}  // namespace

BatchSource spill(const Table& table, const BatchSource& source) {
  auto files = std::make_shared<SpillFiles>(table);
  files->write_all(source);
  return [files] { return files->read_next(); };
}

}  // namespace zebra
