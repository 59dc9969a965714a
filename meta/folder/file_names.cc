#include "meta/folder/file_names.h"

#include <fmt/format.h>

#include <charconv>

#include "format/base/bytes.h"

namespace zebra {
namespace {

constexpr std::string_view kGroupPrefix = "group-";
constexpr size_t kIdDigits = 2 * sizeof(RandomId);

// Only the spelling that Zebra writes: no sign and no leading zero.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return fmt::format_int(number).c_str() == text ? std::optional(number) : std::nullopt;
}

// What follows the ID and the dot that `entry` starts with, or "" if it does not.
std::string_view after_id(std::string_view entry) {
  const bool has_id =
      entry.find_first_not_of("0123456789abcdef") == kIdDigits && entry[kIdDigits] == '.';
  return has_id ? entry.substr(kIdDigits + 1) : "";
}

// Whether it is what an interrupted `Storage::publish` may leave.
bool is_draft(std::string_view entry) {
  constexpr size_t kEnding = kIdDigits + std::string_view(".tmp").size();
  return entry.size() > kEnding && entry[entry.size() - kEnding - 1] == '.' &&
         after_id(entry.substr(entry.size() - kEnding)) == "tmp";
}

}  // namespace

std::string_view commit_folder(RecordKind kind) {
  return kind == RecordKind::Part ? "commit" : "meta-commit";
}

std::string_view drop_folder(RecordKind kind) {
  return kind == RecordKind::Part ? "drop" : "meta-drop";
}

std::string group_folder(size_t group) { return fmt::format("{}{}", kGroupPrefix, group); }

std::string state_file(uint64_t number) { return fmt::format("{}/{}", kStateFolder, number); }

std::string data_file(size_t group, const RandomId& attempt) {
  return fmt::format("{}/{}.data", group_folder(group), attempt.hex());
}

std::string spill_file(size_t group, const RandomId& run) {
  return fmt::format("{}/{}.spill", group_folder(group), run.hex());
}

std::string meta_block_file(const RandomId& attempt) {
  return fmt::format("{}/{}.block", kMetaBlockFolder, attempt.hex());
}

std::string group_marker(const RandomId& table, size_t group) {
  return Slot{table.hex(), static_cast<uint32_t>(group)}.file_in(kGroupDropFolder);
}

RandomId file_id(size_t group, const RandomId& attempt) {
  // A checksum's seed is the ID plus an offset, so the IDs of an attempt's files lie far apart.
  constexpr uint64_t kSpread = 0x9E3779B97F4A7C15;
  RandomId id = attempt;
  store(id.bytes.data(), load<uint64_t>(id.bytes.data()) + group * kSpread);
  return id;
}

std::string Slot::file_in(std::string_view folder) const {
  return fmt::format("{}/{}.{}", folder, name_hash, generation);
}

std::optional<uint64_t> parse_state_number(std::string_view entry) {
  return parse_number<uint64_t>(entry);
}

std::optional<Slot> parse_slot(std::string_view entry) {
  const std::optional<uint32_t> generation = parse_number<uint32_t>(after_id(entry));
  if (!generation) return std::nullopt;
  return Slot{std::string(entry.substr(0, kIdDigits)), *generation};
}

bool is_own_folder(std::string_view folder) {
  for (const RecordKind kind : {RecordKind::Part, RecordKind::MetaBlock}) {
    if (folder == commit_folder(kind) || folder == drop_folder(kind)) return true;
  }
  return folder == kStateFolder || folder == kMetaBlockFolder || folder == kGroupDropFolder ||
         (folder.starts_with(kGroupPrefix) &&
          parse_number<uint32_t>(folder.substr(kGroupPrefix.size())));
}

FileRole role_of(std::string_view own_folder, std::string_view entry) {
  const auto role_if = [](bool matches, FileRole role) {
    return matches ? role : FileRole::Foreign;
  };
  if (own_folder.starts_with(kGroupPrefix)) {
    if (after_id(entry) == "spill") return FileRole::Scratch;
    return role_if(after_id(entry) == "data", FileRole::Content);
  }
  if (own_folder == kMetaBlockFolder) return role_if(after_id(entry) == "block", FileRole::Content);
  if (is_draft(entry)) return FileRole::Scratch;
  if (own_folder == kStateFolder) {
    return role_if(parse_state_number(entry).has_value(), FileRole::State);
  }
  return role_if(parse_slot(entry).has_value(), FileRole::Record);
}

}  // namespace zebra
