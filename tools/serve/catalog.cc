#include "tools/serve/catalog.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "tools/serve/limits.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr std::string_view kDefaultNamespace = "default";

using Stamps = std::map<std::string, std::string>;

// Notes how each path stood when a Reader that was being opened looked at it. While none of them
// changes, opening the table again would give the same Reader.
class WatchedFolder final : public ServedFolder {
 public:
  explicit WatchedFolder(const ServedFolder& folder) : ServedFolder(folder) {}

  void note(const std::string& path) {
    const std::lock_guard lock(mutex_);
    if (stamps_) stamps_->emplace(path, stamp(path));
  }

  Stamps stop_noting() {
    const std::lock_guard lock(mutex_);
    return *std::exchange(stamps_, std::nullopt);
  }

  std::unique_ptr<ReadableFile> open(const std::string& path) override {
    note(path);
    return ServedFolder::open(path);
  }

  std::optional<std::vector<std::string>> list(const std::string& folder) override {
    note(folder);
    return ServedFolder::list(folder);
  }

 private:
  std::mutex mutex_;
  std::optional<Stamps> stamps_ = Stamps();
};

bool is_plain_name(std::string_view name) {
  return !name.empty() && name.size() <= NAME_MAX && name[0] != '.' &&
         name.find_first_of(std::string_view("/:\0", 3)) == std::string_view::npos;
}

std::optional<std::string> path_of(const std::string& name) {
  const size_t colon = name.find(':');
  const std::string table = name.substr(colon + 1);  // npos + 1 is 0.
  const std::string space = name.substr(0, colon);
  if (!is_plain_name(space) || !is_plain_name(table)) return std::nullopt;
  return colon == std::string::npos || space == kDefaultNamespace ? table : space + "/" + table;
}

std::vector<std::string> subfolders(ServedFolder& storage, const std::string& folder) {
  std::vector<std::string> names;
  for (std::string& name : storage.list(folder).value_or(std::vector<std::string>())) {
    if (!name.ends_with('/')) continue;
    name.pop_back();
    if (is_plain_name(name)) names.push_back(std::move(name));
  }
  return names;
}

enum class Holding : uint8_t { ClosedTable, NoTable, NothingToServe };

Holding look_into(const std::string& path, const Options& options) {
  try {
    const bool is_closed = BasicTable::status(path, options).state == TableState::Closed;
    return is_closed ? Holding::ClosedTable : Holding::NothingToServe;
  } catch (const InvalidState&) {
    return Holding::NoTable;
  } catch (const IoError&) {
    return Holding::NothingToServe;  // Such as another user's folder.
  } catch (const Error&) {
    return Holding::ClosedTable;  // Whoever reads it learns what is wrong with it.
  }
}

}  // namespace

struct Catalog::Opened {
  BasicTable::Reader reader;
  Stamps stamps;
};

Catalog::Catalog(const std::string& folder, Options options)
    : folder_(std::make_shared<ServedFolder>(folder)), options_(std::move(options)) {
  options_.storage = folder_;
  options_.memory_budget = kScannerMemory;
  if (look_into(".", options_) == Holding::ClosedTable) {
    throw InvalidArgument(printable(folder) + " is a table; serve the folder that holds it");
  }
}

std::vector<std::string> Catalog::names() const {
  std::vector<std::string> names;
  for (const std::string& outer : subfolders(*folder_, ".")) {
    const Holding holding = look_into(outer, options_);
    if (holding == Holding::ClosedTable) names.push_back(outer);
    if (holding != Holding::NoTable || outer == kDefaultNamespace) continue;
    for (const std::string& inner : subfolders(*folder_, outer)) {
      std::string name = outer + ':';
      name += inner;
      if (look_into(*path_of(name), options_) == Holding::ClosedTable) names.push_back(name);
    }
  }
  std::ranges::sort(names);
  return names;
}

BasicTable::Reader Catalog::open(const std::string& name) {
  std::shared_ptr<const Opened> table = find_kept(name);
  if (table && is_unchanged(*table)) return table->reader;
  table = open_anew(name);
  keep(name, table);
  return table->reader;
}

void Catalog::close_changed() {
  std::unique_lock lock(mutex_);
  const std::map<std::string, Kept> tables = kept_;
  lock.unlock();
  for (const auto& [name, kept] : tables) {
    if (!is_unchanged(*kept.table)) keep(name, nullptr);
  }
}

bool Catalog::is_unchanged(const Opened& table) const {
  return std::ranges::all_of(
      table.stamps, [&](const auto& noted) { return folder_->stamp(noted.first) == noted.second; });
}

std::shared_ptr<const Catalog::Opened> Catalog::open_anew(const std::string& name) const {
  const auto absent = [&] { return InvalidState("there is no table " + quoted_for_message(name)); };
  const std::optional<std::string> path = path_of(name);
  if (!path) throw absent();
  const auto watched = std::make_shared<WatchedFolder>(*folder_);
  watched->note(*path);
  // With its links resolved, a scan goes on in the same table when one is pointed at another.
  const std::optional<std::string> real = folder_->find_folder(*path);
  if (!real) throw absent();
  Options options = options_;
  options.storage = watched;
  BasicTable::Reader reader(*real, options);
  if (reader.paths() != std::vector{*real}) throw absent();  // It vanished, and was read as a glob.
  return std::make_shared<Opened>(Opened{std::move(reader), watched->stop_noting()});
}

std::shared_ptr<const Catalog::Opened> Catalog::find_kept(const std::string& name) {
  const std::lock_guard lock(mutex_);
  const auto kept = kept_.find(name);
  if (kept == kept_.end()) return nullptr;
  kept->second.last_use = ++uses_;
  return kept->second.table;
}

void Catalog::keep(const std::string& name, std::shared_ptr<const Opened> table) {
  const std::lock_guard lock(mutex_);
  kept_.erase(name);
  if (!table) return;
  if (kept_.size() == kMaxOpenTables) {
    kept_.erase(
        std::ranges::min_element(kept_, {}, [](auto& kept) { return kept.second.last_use; }));
  }
  kept_[name] = {std::move(table), ++uses_};
}

}  // namespace zebra::cli
