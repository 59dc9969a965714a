#include "writer/close/arrange.h"

#include <fmt/format.h>

#include <algorithm>

#include "meta/protocol/close.h"
#include "meta/protocol/expected_inserters.h"
#include "writer/close/sorted_parts.h"
#include "zebra/error.h"
#include "zebra/tasks.h"
#include "zebra/text.h"

namespace zebra {
namespace {

constexpr size_t kMostOverlapsShown = 10;

// A part that has rows, by its position in name order.
struct Span {
  size_t part = 0;
  Batch first_key;
  Batch last_key;
};

// Parts whose rows must be interleaved.
struct Cluster {
  std::vector<size_t> parts;
  const Span* lowest;
  const Span* highest;  // The one with the last key.
  size_t first_part;
  size_t last_part;
};

void refuse_overlaps(const Table& table, const RowOrder& order, const std::vector<Record>& parts,
                     const std::vector<Span>& spans) {
  const auto describe = [&](const Span& span) {
    return fmt::format("{} from {} to {}", quoted_for_message(parts[span.part].name),
                       order.describe(span.first_key, 0), order.describe(span.last_key, 0));
  };
  std::string overlaps;
  size_t count = 0;
  const Span* highest = spans.data();
  for (const Span& span : std::span(spans).subspan(1)) {
    if (order.compare(highest->last_key, 0, span.first_key, 0) > 0 &&
        count++ < kMostOverlapsShown) {
      overlaps += fmt::format("\n  {} overlaps {}", describe(*highest), describe(span));
    }
    if (order.compare(highest->last_key, 0, span.last_key, 0) < 0) highest = &span;
  }
  if (count == 0) return;
  if (count > kMostOverlapsShown)
    overlaps += fmt::format("\n  and {} more", count - kMostOverlapsShown);
  throw InvalidState(
      fmt::format("cannot close {}: the keys of its parts overlap; merge them, or drop a part:{}",
                  table.folder.shown(), overlaps));
}

// Parts that only share a key are merged too, if that key's rows would not come in name order.
std::vector<Cluster> find_clusters(const RowOrder& order, const std::vector<Span>& spans) {
  std::vector<Cluster> clusters;
  for (const Span& span : spans) {
    clusters.push_back({{span.part}, &span, &span, span.part, span.part});
    for (; clusters.size() > 1; clusters.pop_back()) {
      Cluster& below = clusters[clusters.size() - 2];
      const Cluster& above = clusters.back();
      const int gap = order.compare(below.highest->last_key, 0, above.lowest->first_key, 0);
      if (gap < 0 || (gap == 0 && below.last_part < above.first_part)) break;
      below.parts.insert(below.parts.end(), above.parts.begin(), above.parts.end());
      below.first_part = std::min(below.first_part, above.first_part);
      below.last_part = std::max(below.last_part, above.last_part);
      if (order.compare(below.highest->last_key, 0, above.highest->last_key, 0) < 0) {
        below.highest = above.highest;
      }
    }
  }
  return clusters;
}

}  // namespace

Contents arrange_parts(const Table& table, std::vector<Record> parts, bool merge,
                       const Options& options) {
  Contents contents;
  std::vector<Span> spans;
  for (size_t part = 0; part < parts.size(); ++part) {
    if (parts[part].num_rows != 0) spans.push_back({part});
  }
  if (!table.definition.sort || spans.size() < 2) return {.parts = std::move(parts)};
  std::ranges::copy_if(parts, std::back_inserter(contents.parts),
                       [](const Record& part) { return part.num_rows == 0; });

  const SortedParts sorted(table, options);
  const RowOrder order = sorted.order().of_keys();
  parallel_for(spans.size(), options.threads, [&](size_t i) {
    const Record& part = parts[spans[i].part];
    spans[i].first_key = sorted.read_key(part, 0);
    spans[i].last_key = sorted.read_key(part, part.num_rows - 1);
  });
  std::ranges::stable_sort(spans, [&](const Span& a, const Span& b) {
    const int first = order.compare(a.first_key, 0, b.first_key, 0);
    return (first != 0 ? first : order.compare(a.last_key, 0, b.last_key, 0)) < 0;
  });

  if (!merge) {
    refuse_overlaps(table, order, parts, spans);
    for (const Span& span : spans) contents.parts.push_back(parts[span.part]);
    return contents;
  }
  for (Cluster& cluster : find_clusters(order, spans)) {
    std::ranges::sort(cluster.parts);
    std::vector<Record> sources;
    sources.reserve(cluster.parts.size());
    for (const size_t part : cluster.parts) sources.push_back(parts[part]);
    contents.parts.push_back(sources.size() == 1 ? sources[0] : sorted.merge(sources));
    if (sources.size() > 1) std::ranges::move(sources, std::back_inserter(contents.merged));
  }
  return contents;
}

void arrange_and_close(const Table& table, const CloseOptions& how, const Options& options,
                       const std::function<void(const std::vector<Record>&)>& before_sealing) {
  ExpectedInserters expected =
      how.expected == ExpectedInserters() ? table.definition.expected : normalized(how.expected);
  if (expected.names.empty()) expected.names = table.definition.expected.names;
  close_table(table, expected, [&](std::vector<Record> parts) {
    if (before_sealing) before_sealing(parts);
    return arrange_parts(table, std::move(parts), how.merge, options);
  });
}

}  // namespace zebra
