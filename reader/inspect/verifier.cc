#include "reader/inspect/verifier.h"

#include <fmt/core.h>

#include <unordered_set>

#include "meta/folder/file_names.h"
#include "meta/folder/table_folder.h"
#include "reader/inspect/check_nesting.h"
#include "reader/inspect/verify_keys.h"
#include "zebra/tasks.h"
#include "zebra/text.h"

namespace zebra {
namespace {

constexpr size_t kChecksPerThread = 8;

// What one task has found.
struct Result {
  Verification found;
  uint64_t rows_done = 0;

  // Of a check of keys, which is held against the one before it.
  std::optional<CheckedKeys> keys;
  Problem keys_place;
};

class Verifier {
 public:
  Verifier(const OpenTable& table, const OnProgress& on_progress)
      : manifest_(table.manifest),
        layout_(table.layout),
        on_progress_(on_progress),
        checks_(table.options.threads) {}

  Verification run() && {
    std::vector<MetaBlockInfo> blocks;
    if (!passes(found_, [] { return Problem(); }, [&] { blocks = manifest_.meta_blocks(); })) {
      found_.skipped.emplace_back("all parts and meta blocks, as their list cannot be read");
      return std::move(found_);
    }
    find_order();
    for (size_t part = 0; part < manifest_.num_parts(); ++part) check_part(part);
    for (const MetaBlockInfo& block : blocks) {
      submit([this, name = block.name](Result& result) { check_meta_block(name, result.found); });
    }
    while (!checks_.empty()) collect();
    passes(found_, [] { return Problem(); }, [&] { note_remains_of_dropped_groups(); });
    return std::move(found_);
  }

 private:
  void find_order() {
    const std::optional<SortInfo>& sort = manifest_.definition().sort;
    if (!sort) return;
    if (find_comparator(sort->comparator) != nullptr) {
      order_ = RowOrder(layout_->schema(), *sort).of_keys();
    } else {
      found_.skipped.push_back(
          fmt::format("the order of the keys, as the comparator {} is not registered",
                      quoted_for_message(sort->comparator)));
    }
  }

  void check_part(size_t index) {
    const PartSource source = manifest_.part(index);
    const auto part = std::make_shared<const OpenPart>(layout_, source);
    const std::string name = manifest_.part_name(index);
    Verification found;
    const std::vector<bool> readable = open_columns(*part, source, name, found);
    const auto any = static_cast<size_t>(std::ranges::find(readable, true) - readable.begin());
    const uint64_t unchecked = any == readable.size() ? source.num_rows : 0;
    submit([found, unchecked](Result& result) { result = {found, unchecked}; });
    if (any == readable.size()) return;
    uint64_t first = 0;
    size_t stripe = 0;
    for (const uint32_t rows : part->file_of(any).stripe_rows()) {
      check_stripe(std::shared_ptr<const StripeAt>(
                       new StripeAt{{part, stripe++, first}, name, {first, first + rows}}),
                   readable);
      first += rows;
    }
  }

  // Whether the directory of each stored column can be read.
  std::vector<bool> open_columns(const OpenPart& part, const PartSource& source,
                                 const std::string& name, Verification& found) const {
    std::vector<bool> readable(layout_->num_columns());
    for (size_t group = 0; group < source.files.size(); ++group) {
      if (layout_->is_dropped(group)) continue;
      const std::vector<size_t>& columns = layout_->groups()[group];
      Problem place{.part = name, .file = source.files[group].path};
      if (source.num_rows != 0) place.rows = span_of({0, source.num_rows});
      const auto here = [&] { return place; };
      if (!passes(found, here, [&] { part.file_of(columns[0]); })) {
        found.skipped.push_back(
            fmt::format("the pages of {}, as it cannot be opened", *place.file));
        continue;
      }
      for (const size_t column : columns) {
        place.column = layout_->column(column).field->name;
        readable[column] = passes(found, here, [&] { part.directory(column); });
        if (readable[column]) continue;
        found.skipped.push_back(fmt::format("the pages of column {} in {}, as they cannot be found",
                                            quoted_for_message(*place.column), *place.file));
      }
    }
    return readable;
  }

  void check_stripe(const std::shared_ptr<const StripeAt>& at, const std::vector<bool>& readable) {
    const std::vector<Field>& fields = layout_->schema().fields;
    std::vector<bool> as_a_whole(fields.size());
    for (size_t top = 0; top < fields.size(); ++top) as_a_whole[top] = fields[top].type.is_nested();
    for (size_t column = 0; column < readable.size(); ++column) {
      const StoredColumn& stored = layout_->column(column);
      if (!readable[column] && !layout_->is_dropped(stored.group)) as_a_whole[stored.top] = false;
    }
    for (size_t top = 0; top < fields.size(); ++top) {
      if (!as_a_whole[top]) continue;
      submit([this, at, top](Result& result) {
        check_nested_column(*at, layout_->node(top), result.found);
      });
    }
    for (size_t column = 0; column < readable.size(); ++column) {
      if (!readable[column] || as_a_whole[layout_->column(column).top]) continue;
      submit([at, column](Result& result) { check_chunk(*at, column, result.found, nullptr); });
    }
    submit([this, at](Result& result) {
      result.rows_done = at->rows.size();
      if (layout_->keys()) check_keys(*at, result);
    });
  }

  void check_keys(const StripeAt& at, Result& result) const {
    try {
      result.keys = verify_keys(at.stripe, at.rows.begin, order_ ? &*order_ : nullptr);
    } catch (const Error&) {  // The check of the column tells the cause.
      result.found.skipped.push_back(fmt::format(
          "the order and the index of the keys in rows {} to {} of part {}, as they cannot be read",
          at.rows.begin, at.rows.end - 1, quoted_for_message(at.part)));
      return;
    }
    result.keys_place = at.place(layout_->keys()->values[0]);
    for (const auto& [column, message] : result.keys->problems) {
      result.found.health = Health::Damaged;
      result.found.problems.emplace_back(at.place(column)).message = message;
    }
  }

  void check_meta_block(const std::string& name, Verification& found) const {
    passes(
        found, [&] { return Problem{.file = manifest_.meta_block_path(name)}; },
        [&] {
          MetaBlockReader block = manifest_.meta_block(name);
          std::vector<char> piece(size_t{1} << 16);
          while (block.read(piece) != 0) {
          }
        });
  }

  void note_remains_of_dropped_groups() {
    for (size_t group = 0; group < layout_->groups().size(); ++group) {
      if (!layout_->is_dropped(group)) continue;
      const std::string folder = group_folder(group);
      const auto is_ours = [&](const std::string& entry) {
        return role_of(folder, entry) != FileRole::Foreign;
      };
      if (std::ranges::none_of(manifest_.folder().list(folder), is_ours)) continue;
      found_.skipped.push_back(fmt::format(
          "the files that are left of the dropped group {}; drop it again to delete them",
          quoted_for_message(manifest_.definition().groups[group].name)));
    }
  }

  template <typename Check>
  void submit(Check check) {
    if (checks_.size() >= kChecksPerThread * checks_.threads()) collect();
    checks_.push([check = std::move(check)] {
      Result result;
      check(result);
      return result;
    });
  }

  void collect() {
    Result result = checks_.pop();
    if (result.keys && order_) {
      passes(
          found_, [&] { return result.keys_place; },
          [&] {
            if (last_keys_) require_in_order(*last_keys_, *result.keys, *order_);
          });
      last_keys_ = std::move(result.keys);
    }
    found_.health = std::max(found_.health, result.found.health);
    std::ranges::move(result.found.skipped, std::back_inserter(found_.skipped));
    // Damage to a column shows again in those that it predicts.
    for (Problem& problem : result.found.problems) {
      if (seen_.insert(problem.message).second) found_.problems.push_back(std::move(problem));
    }
    rows_done_ += result.rows_done;
    if (on_progress_ && result.rows_done != 0) on_progress_(rows_done_, manifest_.num_rows());
  }

  const ClosedTable& manifest_;
  const std::shared_ptr<const PartLayout> layout_;
  const OnProgress& on_progress_;
  std::optional<RowOrder> order_;  // Unset if it cannot be checked.
  std::optional<CheckedKeys> last_keys_;
  Verification found_;
  std::unordered_set<std::string> seen_;
  uint64_t rows_done_ = 0;
  OrderedTasks<Result> checks_;
};

}  // namespace

Verification verify_open_table(const OpenTable& table, const OnProgress& on_progress) {
  return Verifier(table, on_progress).run();
}

}  // namespace zebra
