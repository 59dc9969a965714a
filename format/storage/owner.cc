#include "format/storage/owner.h"

#include <fmt/format.h>
#include <grp.h>
#include <pwd.h>

#include <cerrno>
#include <charconv>
#include <vector>

#include "zebra/error.h"

namespace zebra {
namespace {

template <typename Entry, typename Id, typename LookUp>
Id find_id(const std::string& name, std::string_view what, LookUp look_up, Id Entry::* id) {
  if (name.empty()) return static_cast<Id>(-1);
  Id number = 0;
  const char* end = name.data() + name.size();
  const auto parsed = std::from_chars(name.data(), end, number);
  if (parsed.ec == std::errc() && parsed.ptr == end && number != static_cast<Id>(-1)) return number;

  Entry entry{};
  Entry* found = nullptr;
  std::vector<char> strings(4096);
  while (look_up(name.c_str(), &entry, strings.data(), strings.size(), &found) == ERANGE) {
    strings.resize(2 * strings.size());
  }
  if (found == nullptr) throw InvalidArgument(fmt::format("SECURE BY: no {} '{}'", what, name));
  return entry.*id;
}

}  // namespace

Owner find_owner(const Access& access) {
  return {find_id(access.user, "user", getpwnam_r, &passwd::pw_uid),
          find_id(access.group, "group", getgrnam_r, &group::gr_gid)};
}

}  // namespace zebra
