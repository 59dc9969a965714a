#include "zebra/verify.h"

#include <array>

#include "meta/folder/file_names.h"
#include "meta/folder/table_folder.h"
#include "reader/inspect/findings.h"
#include "reader/inspect/verifier.h"

namespace zebra {
namespace {

// A table without a state entry has lost its manifest, or is still being written in one go.
bool has_begun(const TableFolder& folder) {
  const std::vector<std::string> entries =
      folder.storage().list(folder.root()).value_or(std::vector<std::string>());
  return std::ranges::any_of(entries, [](std::string_view entry) {
    return entry.ends_with('/') && is_own_folder(entry.substr(0, entry.size() - 1));
  });
}

}  // namespace

std::string_view to_string(Health health) {
  constexpr std::array kWords = {"ok", "unsupported", "unreadable", "open", "damaged"};
  return kWords.at(static_cast<size_t>(health));
}

Verification verify_table(const std::string& path, const Options& options,
                          const OnProgress& on_progress) {
  Verification found;
  std::optional<OpenTable> table;
  const auto open = [&] {
    try {
      table.emplace(path, options);
    } catch (const InvalidState&) {
      if (has_begun({path, options})) found.health = Health::Open;
      throw;
    }
  };
  if (passes(found, [] { return Problem(); }, open)) return verify_open_table(*table, on_progress);
  found.skipped.emplace_back("all else, as the table cannot be opened");
  return found;
}

}  // namespace zebra
