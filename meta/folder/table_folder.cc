#include "meta/folder/table_folder.h"

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "meta/folder/file_names.h"
#include "meta/folder/metadata_file.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

constexpr int kMaxPublishTries = 3;

std::string without_last_slashes(std::string path) {
  if (path.empty()) throw InvalidArgument("the table's path is empty");
  if (path.find('\0') != std::string::npos) throw InvalidArgument("the table's path holds a NUL");
  while (path.size() > 1 && path.back() == '/') path.pop_back();
  return path;
}

bool is_url(std::string_view path) {
  const std::string_view scheme = path.substr(0, path.find("://"));
  return !scheme.empty() && scheme.size() < path.size() &&
         scheme.find('/') == std::string_view::npos;
}

}  // namespace

TableFolder::TableFolder(const std::string& path, const Options& options)
    : storage_(options.storage), root_(without_last_slashes(path)), shown_(printable(root_)) {
  if (storage_) return;
  if (is_url(path)) {
    // The rest of it may hold a password.
    throw InvalidArgument(
        fmt::format("{}://... is a URL, but a table needs a path on a local or mounted file "
                    "system; only Python and Spark take s3:// URLs",
                    printable(path.substr(0, path.find(':')))));
  }
  storage_ = local_storage();
  if (root_.starts_with('/')) return;  // It needs no working directory, which may be gone.
  // Files are opened long after the table is, when the working directory may be another.
  boost::system::error_code error;
  root_ = boost::filesystem::absolute(root_, error).string();
  if (error) throw IoError(fmt::format("cannot find {}: {}", shown_, error.message()));
}

std::string TableFolder::path(std::string_view name) const {
  return fmt::format("{}/{}", root_, name);
}

std::string TableFolder::shown(std::string_view name) const {
  return fmt::format("{}/{}", shown_, name);
}

std::vector<std::string> TableFolder::list(std::string_view folder) const {
  return storage_->list(path(folder)).value_or(std::vector<std::string>());
}

void TableFolder::sync_existence() const {
  sync(kStateFolder);
  storage_->sync(root_);
}

std::unique_ptr<ReadableFile> TableFolder::open_recorded(const std::string& name) const {
  std::unique_ptr<ReadableFile> file = storage_->open(path(name));
  if (!file) throw Corruption(shown(name) + " is missing");
  return file;
}

void TableFolder::try_remove(std::string_view name) const noexcept {
  try {
    storage_->remove(path(name));
  } catch (const std::exception&) {
    return;
  }
}

bool TableFolder::publish(const std::string& name, const FrameLabel& label, Bytes head,
                          Bytes tail) const {
  const std::vector<uint8_t> bytes = encode_frame(name, label, head, tail);
  for (int tries = 1;; ++tries) {
    try {
      if (storage_->publish(path(name), bytes)) return true;
      break;
    } catch (const IoError&) {
      if (tries == kMaxPublishTries) throw;
    }
  }
  // The name may be taken by a try of our own whose answer was lost.
  const bool ours = MetadataFile(*this, name).label().id == label.id;
  sync(name.substr(0, name.find('/')));
  return ours;
}

PartSource TableFolder::part_source(const Record& part) const {
  PartSource source{.num_rows = part.num_rows};
  for (size_t group = 0; group < part.sizes.size(); ++group) {
    const std::string name = data_file(group, part.attempt);
    source.files.push_back({shown(name), file_id(group, part.attempt), part.sizes[group],
                            [folder = *this, name] { return folder.open_recorded(name); }});
  }
  return source;
}

}  // namespace zebra
