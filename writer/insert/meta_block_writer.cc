#include "writer/insert/meta_block_writer.h"

#include <fmt/format.h>

#include "meta/folder/meta_block_file.h"
#include "writer/insert/attempt_files.h"
#include "writer/insert/process_mark.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {

class MetaBlockWriter::Impl {
 public:
  Impl(std::shared_ptr<Destination> destination, const std::string& name, uint32_t generation,
       std::shared_ptr<void> while_open)
      : destination_(std::move(destination)),
        while_open_(std::move(while_open)),
        files_(destination_->table(), RecordKind::MetaBlock),
        record_{name, generation, files_.attempt()},
        encoder_(
            std::make_unique<MetaBlockEncoder>(destination_->table().folder, record_.attempt)) {}

  const ProcessMark& process() const { return process_; }

  void write(std::string_view bytes) {
    auto encoder = take_encoder();
    encoder->write(bytes);
    encoder_ = std::move(encoder);
  }

  void close() {
    process_.require_same_process("meta block");
    if (committed_) return;
    if (record_.sizes.empty()) record_.sizes = {take_encoder()->finish()};
    while_open_.reset();
    files_.keep();
    try {
      committed_ = destination_->commit(RecordKind::MetaBlock, record_) == CommitResult::Committed;
    } catch (const TableClosed&) {
      files_.remove();
      throw;
    }
    if (committed_) return;
    files_.remove();
    throw_meta_block_exists(destination_->table(), record_.name);
  }

 private:
  // An encoder that throws is not put back, so a block with a gap in it can never be closed.
  std::unique_ptr<MetaBlockEncoder> take_encoder() {
    process_.require_same_process("meta block");
    if (!encoder_) {
      throw InvalidState(fmt::format("the meta block {} is closed, or has failed",
                                     quoted_for_message(record_.name)));
    }
    return std::move(encoder_);
  }

  const ProcessMark process_;
  const std::shared_ptr<Destination> destination_;
  std::shared_ptr<void> while_open_;
  AttemptFiles files_;
  Record record_;
  std::unique_ptr<MetaBlockEncoder> encoder_;
  bool committed_ = false;
};

MetaBlockWriter::MetaBlockWriter(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

MetaBlockWriter::MetaBlockWriter(MetaBlockWriter&&) noexcept = default;

MetaBlockWriter& MetaBlockWriter::operator=(MetaBlockWriter&& other) noexcept {
  MetaBlockWriter(std::move(other)).impl_.swap(impl_);
  return *this;
}

MetaBlockWriter::~MetaBlockWriter() { abandon_if_forked(impl_); }

void MetaBlockWriter::write(std::string_view bytes) { impl_->write(bytes); }

void MetaBlockWriter::close() { impl_->close(); }

MetaBlockWriter start_meta_block(std::shared_ptr<Destination> destination, const std::string& name,
                                 uint32_t generation, std::shared_ptr<void> while_open) {
  return MetaBlockWriter(std::make_unique<MetaBlockWriter::Impl>(
      std::move(destination), name, generation, std::move(while_open)));
}

void throw_meta_block_exists(const Table& table, const std::string& name) {
  throw MetaBlockAlreadyExists(fmt::format("the table {} already has a meta block {}",
                                           table.folder.shown(), quoted_for_message(name)));
}

}  // namespace zebra
