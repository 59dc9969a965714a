#pragma once

#include <memory>
#include <string>
#include <vector>

#include "meta/folder/table_folder.h"
#include "meta/stored/frame.h"
#include "meta/stored/record.h"
#include "meta/stored/summary.h"

namespace zebra {

// An open state entry, record or marker. Whatever is wrong with it throws an error that names it.
class MetadataFile {
 public:
  MetadataFile(const TableFolder& folder, const std::string& name);

  const FrameLabel& label() const { return frame_.label; }
  uint64_t size() const { return file_->size(); }

  Record record(size_t num_sizes) const;
  Summary summary() const;
  Contents contents(size_t num_groups) const;

  [[noreturn]] void fail(std::string_view problem) const;

 private:
  template <typename Function>
  auto naming_the_file(Function function) const;
  std::vector<uint8_t> read(uint64_t offset, uint64_t size) const;
  std::vector<uint8_t> head() const;

  std::string shown_;
  std::unique_ptr<ReadableFile> file_;
  std::vector<uint8_t> start_;  // One read takes in all of most files.
  MetaFrame frame_;
};

}  // namespace zebra
