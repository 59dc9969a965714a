#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "python/binding/gil.h"
#include "zebra/status.h"

// The extension module `zebra_table._core`. The Python modules beside it are the public interface.

namespace zebra::python {

namespace nb = nanobind;
using nb::literals::operator""_a;

using WithoutGil = nb::call_guard<ReleasedGil>;

template <typename Function>
auto without_gil(const Function& function) {
  const ReleasedGil released;
  return function();
}

// A path as `os.fsencode` gives it, in a form that can be used without the GIL.
struct Path {
  std::string bytes;
};

inline const char* to_word(CommitResult result) {
  return result == CommitResult::Committed ? "committed" : "superseded";
}

// Builds a dict from `"name"_a = value` arguments.
template <typename... Entries>
nb::object make_dict(Entries&&... entries) {
  return nb::dict().type()(std::forward<Entries>(entries)...);
}

inline nb::bytes to_bytes(std::string_view text) { return nb::bytes(text.data(), text.size()); }

// Takes bytes that need not be UTF-8, since a message may quote a path.
nb::str to_message(std::string_view text);

inline nb::list to_messages(const std::vector<std::string>& texts) {
  nb::list messages;
  for (const std::string& text : texts) messages.append(to_message(text));
  return messages;
}

void translate_errors();
void bind_schema(nb::module_& module);
void bind_scan(nb::module_& module);
void bind_inspection(nb::module_& module);
void bind_copies(nb::module_& module);
void bind_reader(nb::module_& module);
void bind_batches(nb::module_& module);
void bind_keys(nb::module_& module);
void bind_scanner(nb::module_& module);
void bind_writer(nb::module_& module);
void bind_lifecycle(nb::module_& module);
void bind_s3(nb::module_& module);

}  // namespace zebra::python
