#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "format/arrow/arrow_batch.h"
#include "format/base/random_id.h"
#include "format/codec/codec.h"
#include "format/scan/part_layout.h"
#include "zebra/options.h"
#include "zebra/storage.h"

namespace zebra {

// Where the columns of one group go.
struct GroupOutput {
  Codec codec = Codec::Auto;
  RandomId file_id;
  std::unique_ptr<WritableFile> file;
};

// Writes one data file for each group, cutting the rows into stripes that are aligned across the
// files and encoded in parallel. Files are only touched from the calling thread.
// Once a call has thrown, the files are of no use and the writer may only be destroyed.
class PartWriter {
 public:
  PartWriter(std::shared_ptr<const PartLayout> layout, std::vector<GroupOutput> groups,
             const Options& options);
  ~PartWriter();

  void append(const ArrowBatch& batch);

  uint64_t num_rows() const;

  // Ends and closes every file, and returns their sizes.
  std::vector<uint64_t> finish();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace zebra
