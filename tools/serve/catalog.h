#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "tools/serve/served_folder.h"
#include "zebra/options.h"
#include "zebra/reader.h"

namespace zebra::cli {

// The closed tables in a folder, named `table`, and in its subfolders, named `subfolder:table`,
// as they are at the time of each call. Safe to share between threads.
class Catalog {
 public:
  Catalog(const std::string& folder, Options options);

  // In ascending order.
  std::vector<std::string> names() const;

  // Throws InvalidState if there is no such table.
  BasicTable::Reader open(const std::string& name);

  // Closes the tables that were dropped or replaced, whose open files would hold their space.
  void close_changed();

 private:
  struct Opened;
  struct Kept {
    std::shared_ptr<const Opened> table;
    uint64_t last_use = 0;
  };

  bool is_unchanged(const Opened& table) const;
  std::shared_ptr<const Opened> open_anew(const std::string& name) const;
  std::shared_ptr<const Opened> find_kept(const std::string& name);
  void keep(const std::string& name, std::shared_ptr<const Opened> table);

  std::shared_ptr<ServedFolder> folder_;
  Options options_;

  std::mutex mutex_;
  std::map<std::string, Kept> kept_;
  uint64_t uses_ = 0;
};

}  // namespace zebra::cli
