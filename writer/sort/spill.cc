#include "writer/sort/spill.h"

#include <deque>

#include "format/base/checksum.h"
#include "meta/folder/file_names.h"
#include "zebra/error.h"

// Buffers are written as they are: encoding them would cost more than the disk does. Where they
// lie, and their checksums, stay in memory.

namespace zebra {
namespace {

// A column may be split over groups that different users may read, so only the writer reads these.
constexpr uint32_t kOwnerOnly = 0600;

void pack(const std::vector<Column>& columns, Buffer& out) {
  out.push<uint64_t>(columns.size());
  for (const Column& column : columns) {
    out.push<uint64_t>(column.length);
    out.push<uint64_t>(column.null_count);
    for (const Buffer* buffer : {&column.validity, &column.offsets, &column.values}) {
      out.push<uint64_t>(buffer->size());
      out.append(buffer->data(), buffer->size());
    }
    pack(column.children, out);
  }
}

std::vector<Column> unpack(ByteReader& in) {
  std::vector<Column> columns(in.read<uint64_t>());
  for (Column& column : columns) {
    column.length = in.read<uint64_t>();
    column.null_count = in.read<uint64_t>();
    for (Buffer* buffer : {&column.validity, &column.offsets, &column.values}) {
      const Bytes bytes = in.take(in.read<uint64_t>());
      if (!bytes.empty()) buffer->append(bytes.data(), bytes.size());
    }
    column.children = unpack(in);
  }
  return columns;
}

class SpillFile {
 public:
  explicit SpillFile(const TableFolder& folder) : folder_(folder) {}
  SpillFile(const SpillFile&) = delete;
  SpillFile& operator=(const SpillFile&) = delete;
  ~SpillFile() { folder_.try_remove(name_); }

  void write_all(const BatchSource& source) {
    const auto file =
        folder_.storage().create(folder_.path(name_), {Access{.mode = kOwnerOnly}, true});
    uint64_t end = 0;
    Buffer packed;
    while (const std::optional<Batch> batch = source()) {
      packed.resize(0);
      pack(batch->columns, packed);
      file->append(packed.bytes());
      pieces_.push_back({batch->num_rows, end, packed.size(), checksum(packed.bytes(), id_, end)});
      end += packed.size();
    }
    file->close();
  }

  std::optional<Batch> read_next() {
    if (pieces_.empty()) return std::nullopt;
    const Piece piece = pieces_.front();
    pieces_.pop_front();
    Buffer packed(piece.size);
    const auto file = folder_.open_recorded(name_);
    if (file->read(piece.offset, {packed.data(), packed.size()}) != piece.size ||
        checksum(packed.bytes(), id_, piece.offset) != piece.checksum) {
      throw Corruption(folder_.shown(name_) + " does not read back as it was written");
    }
    ByteReader in(packed.bytes());
    return Batch{piece.rows, unpack(in)};
  }

 private:
  // One batch.
  struct Piece {
    size_t rows;
    uint64_t offset;
    size_t size;
    uint64_t checksum;
  };

  const TableFolder& folder_;
  const RandomId id_ = RandomId::generate();
  const std::string name_ = spill_file(0, id_);
  std::deque<Piece> pieces_;
};

}  // namespace

BatchSource spill(const Table& table, const BatchSource& source) {
  auto file = std::make_shared<SpillFile>(table.folder);
  file->write_all(source);
  return [file] { return file->read_next(); };
}

}  // namespace zebra
