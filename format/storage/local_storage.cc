#include <boost/filesystem/directory.hpp>
#include <unistd.h>

#include <cerrno>

#include "format/base/random_id.h"
#include "format/storage/local_file.h"
#include "format/storage/owner.h"
#include "zebra/error.h"
#include "zebra/storage.h"

namespace zebra {
namespace {

class LocalStorage final : public Storage {
 public:
  std::unique_ptr<ReadableFile> open(const std::string& path) override {
    return open_local_file(path);
  }

  std::unique_ptr<WritableFile> create(const std::string& path,
                                       const FileOptions& options) override {
    return std::make_unique<LocalWritableFile>(path, options);
  }

  // A hard link is the one way to claim a name for a finished file that NFS also has.
  bool publish(const std::string& path, std::span<const uint8_t> bytes) override {
    const std::string draft = path + "." + RandomId::generate().hex() + ".tmp";
    LocalWritableFile file(draft, {});
    bool linked = false;
    try {
      file.append(bytes);
      file.close_contents();
      linked = link(draft.c_str(), path.c_str()) == 0;
      if (!linked && errno != EEXIST) throw_errno("publish", path);
    } catch (const IoError&) {
      unlink(draft.c_str());
      throw;
    }
    unlink(draft.c_str());
    if (linked) file.sync_name();
    return linked;
  }

  std::optional<std::vector<std::string>> list(const std::string& folder) override {
    namespace fs = boost::filesystem;
    using boost::system::errc::no_such_file_or_directory;
    using boost::system::errc::not_a_directory;
    boost::system::error_code error;
    fs::directory_iterator entry(folder, error);
    if (error == no_such_file_or_directory || error == not_a_directory) return std::nullopt;
    std::vector<std::string> names;
    for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
      boost::system::error_code vanished;
      const bool is_folder = fs::is_directory(entry->status(vanished));
      names.push_back(entry->path().filename().string() + (is_folder ? "/" : ""));
    }
    if (error) throw IoError("cannot list " + folder + ": " + error.message());
    return names;
  }

  void remove(const std::string& path) override {
    if (path.ends_with('/')) {
      rmdir(path.c_str());  // It stays if it is in use, a link or a mount point.
    } else if (unlink(path.c_str()) != 0 && errno != ENOENT) {
      throw_errno("delete", path);
    }
  }

  void sync(const std::string& folder) override { sync_folders(folder, 1); }

  void check_access(const Access& access) override { find_owner(access); }
};

}  // namespace

std::shared_ptr<Storage> local_storage() { return std::make_shared<LocalStorage>(); }

}  // namespace zebra
