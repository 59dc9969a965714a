#include "format/key/comparators.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <memory>

#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

int compare_ignoring_case(std::string_view a, std::string_view b) {
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    const int order =
        to_lower_ascii(static_cast<uint8_t>(a[i])) - to_lower_ascii(static_cast<uint8_t>(b[i]));
    if (order != 0) return order;
  }
  return a.size() == b.size() ? 0 : a.size() < b.size() ? -1 : 1;
}

// A list that only grows at its head needs no lock, so a fork cannot catch one held.
struct Node {
  NamedComparator comparator;
  const Node* next;
};

std::atomic<const Node*>& newest() {
  using Text = std::string_view;
  static std::atomic<const Node*> head = [] {
    const Node* list = nullptr;
    list = new Node{{"ignore-case", compare_ignoring_case, ByteOrder::AscendingLowerCase}, list};
    list = new Node{{"reverse", [](Text a, Text b) { return b.compare(a); }, ByteOrder::Descending},
                    list};
    return new Node{{"memcmp", [](Text a, Text b) { return a.compare(b); }, ByteOrder::Ascending},
                    list};
  }();
  return head;
}

const NamedComparator* find_in(const Node* list, const std::string& name) {
  while (list != nullptr && list->comparator.name != name) list = list->next;
  return list == nullptr ? nullptr : &list->comparator;
}

}  // namespace

const NamedComparator* find_comparator(const std::string& name) { return find_in(newest(), name); }

const NamedComparator& require_comparator(const std::string& name) {
  if (const NamedComparator* found = find_comparator(name)) return *found;
  throw InvalidArgument(fmt::format(
      "unknown comparator {}: it is not memcmp, reverse or ignore-case, nor registered here",
      quoted_for_message(name)));
}

void register_comparator(const std::string& name, Comparator comparator) {
  if (name.empty() || !comparator)
    throw InvalidArgument("a comparator needs a name and a function");
  auto node = std::make_unique<Node>(Node{{name, std::move(comparator)}, newest()});
  do {
    if (find_in(node->next, name) != nullptr) {
      throw InvalidArgument("there is already a comparator " + quoted_for_message(name));
    }
  } while (!newest().compare_exchange_weak(node->next, node.get()));
  static_cast<void>(node.release());
}

}  // namespace zebra
