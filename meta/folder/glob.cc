#include "meta/folder/glob.h"

#include <fnmatch.h>

#include <algorithm>

#include "meta/folder/table_folder.h"
#include "meta/natural_order.h"
#include "zebra/error.h"
#include "zebra/glob.h"

namespace zebra {
namespace {

constexpr const char* kWildcards = "*?[";

class Glob {
 public:
  Glob(Storage& storage, std::string here) : storage_(storage), here_(std::move(here)) {}

  // `parent` is empty or ends in a slash.
  void walk(std::string parent, std::string_view rest) {
    const size_t wildcard = rest.find_first_of(kWildcards);
    if (wildcard == std::string_view::npos) {
      parent += rest;
      while (parent.ends_with('/')) parent.pop_back();
      if (storage_.list(parent)) matches_.push_back(std::move(parent));
      return;
    }
    const size_t begin = rest.rfind('/', wildcard) + 1;
    const size_t end = std::min(rest.find('/', wildcard), rest.size());
    parent += rest.substr(0, begin);
    for (const std::string& name : folders(parent, std::string(rest.substr(begin, end - begin)))) {
      walk(parent + name + "/", rest.substr(std::min(end + 1, rest.size())));
    }
  }

  bool met_a_pattern() const { return met_a_pattern_; }
  const std::vector<std::string>& matches() const { return matches_; }

 private:
  std::vector<std::string> folders(std::string parent, const std::string& pattern) {
    if (parent.size() > 1) parent.pop_back();
    std::vector<std::string> names;
    for (std::string& name :
         storage_.list(parent.empty() ? here_ : parent).value_or(std::vector<std::string>())) {
      if (!name.ends_with('/')) continue;
      name.pop_back();
      if (name == pattern) return {pattern};
      if (fnmatch(pattern.c_str(), name.c_str(), FNM_PERIOD | FNM_NOESCAPE) == 0) {
        names.push_back(std::move(name));
      }
    }
    met_a_pattern_ = true;
    std::ranges::sort(names, naturally_before);
    return names;
  }

  Storage& storage_;
  std::string here_;
  std::vector<std::string> matches_;
  bool met_a_pattern_ = false;
};

}  // namespace

std::vector<std::string> expand_glob(const std::string& path, const Options& options) {
  if (path.find_first_of(kWildcards) == std::string::npos) return {};
  const TableFolder folder(path, options);
  if (folder.storage().list(folder.root())) return {};
  Glob glob(folder.storage(), options.storage ? "" : ".");
  glob.walk("", path);
  if (glob.met_a_pattern() && glob.matches().empty()) {
    throw InvalidState("no table matches " + folder.shown());
  }
  return glob.matches();
}

std::vector<std::string> expand_globs(const std::vector<std::string>& paths,
                                      const Options& options) {
  std::vector<std::string> folders;
  for (const std::string& path : paths) {
    const std::vector<std::string> matches = expand_glob(path, options);
    if (matches.empty()) folders.push_back(path);
    folders.insert(folders.end(), matches.begin(), matches.end());
  }
  return folders;
}

}  // namespace zebra
