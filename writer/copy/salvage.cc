#include "zebra/salvage.h"

#include <fmt/core.h>

#include <algorithm>

#include "meta/protocol/create.h"
#include "meta/protocol/expected_inserters.h"
#include "reader/inspect/losses.h"
#include "writer/copy/copying.h"
#include "writer/copy/intact_rows.h"
#include "writer/insert/meta_block_writer.h"
#include "writer/one_shot.h"
#include "zebra/text.h"
#include "zebra/writer.h"

namespace zebra {
namespace {

constexpr uint64_t kRowsSkippedAtOnce = uint64_t{1} << 20;

class Salvager {
 public:
  Salvager(std::shared_ptr<const OpenUnion> source, const OnProgress& on_progress)
      : source_(std::move(source)),
        manifest_(source_->tables[0]->manifest),
        rows_(source_->tables[0]),
        on_progress_(on_progress) {}

  Salvage into_closed_table(const std::string& path) && {
    const TableDefinition definition{source_->schema(), source_->groups(), source_->sort()};
    const auto write = std::make_shared<OneShot>(folder_for_copy(*source_, path, definition),
                                                 definition, source_->options);
    TableInserter inserter = start_copy(write, "part-0");
    for_each_part([&](const std::string& name, RowRange part) {
      for (uint64_t row = copy(part, inserter); row < part.end;) {
        const uint64_t intact = skip_damage({row, part.end});
        lose(name, {row - part.begin, intact - part.begin});
        row = copy({intact, part.end}, inserter);
      }
    });
    inserter.close();
    const auto start = [&](const std::string& name) { return start_meta_block(write, name, 0); };
    copy_meta_blocks(start);
    write->close();
    return std::move(result_);
  }

  Salvage into_open_table(const std::string& path) && {
    TableDefinition definition{source_->schema(), source_->groups(), source_->sort()};
    for_each_part(
        [&](const std::string& name, RowRange) { definition.expected.names.push_back(name); });
    definition.expected = normalized(definition.expected);
    refuse_merged_parts();
    const TableFolder folder = folder_for_copy(*source_, path, definition);
    create_table(folder, std::move(definition));
    try {
      copy_whole_parts(path);
    } catch (...) {
      discard(path);
      throw;
    }
    return std::move(result_);
  }

 private:
  void copy_whole_parts(const std::string& path) {
    BasicTable::Writer writer(path, source_->options);
    for_each_part([&](const std::string& name, RowRange part) {
      TableInserter inserter = writer.get_inserter(name);
      if (copy(part, inserter) == part.end) {
        if (inserter.close() == CommitResult::Committed) ++parts_copied_;
      } else {
        lose(name, {0, part.size()});
      }
    });
    if (result_.damaged_parts.empty()) {
      copy_meta_blocks([&](const std::string& name) { return writer.create_meta_block(name); });
    } else {
      for (const MetaBlockInfo& block : manifest_.meta_blocks()) {
        lose_block(block.name, "is left out, as no part can be inserted after one");
      }
    }
  }

  // Half a copy would block the next try. It stays if someone else has inserted into it.
  void discard(const std::string& path) const {
    try {
      if (BasicTable::status(path, source_->options).inserters.size() > parts_copied_) return;
      BasicTable::drop(path, source_->options);
    } catch (const Error&) {
      return;  // The first failure is the one to tell.
    }
  }

  template <typename Visit>
  void for_each_part(Visit visit) const {
    uint64_t start = 0;
    for (size_t part = 0; part < manifest_.num_parts(); ++part) {
      const uint64_t end = start + manifest_.part_rows(part);
      visit(manifest_.part_name(part), RowRange{std::exchange(start, end), end});
    }
  }

  void refuse_merged_parts() const {
    const TableStatus status = BasicTable::status(source_->paths[0], source_->options);
    if (status.inserters.size() == manifest_.num_parts()) return;
    throw InvalidArgument(
        fmt::format("the parts of {} are no longer those that were inserted, so none can be "
                    "inserted again; salvage it to a closed table",
                    manifest_.folder().shown()));
  }

  // Returns the position of the first damaged row, or the end.
  uint64_t copy(RowRange rows, TableInserter& inserter) const {
    uint64_t done = rows.begin;
    if (rows.size() == 0) return rows.end;
    return rows_.read_up_to_damage(rows, [&](Batch batch) {
      done += batch.num_rows;
      inserter.insert(std::move(batch));
      if (on_progress_) on_progress_(done, manifest_.num_rows());
    });
  }

  // In steps, since all rows of a lost file are damaged, and progress must still be told.
  uint64_t skip_damage(RowRange rows) const {
    while (true) {
      const uint64_t end = std::min(rows.begin + kRowsSkippedAtOnce, rows.end);
      const uint64_t intact = rows_.skip_damage({rows.begin, end});
      if (on_progress_) on_progress_(intact, manifest_.num_rows());
      if (intact < end || end == rows.end) return intact;
      rows.begin = end - 1;
    }
  }

  void lose(const std::string& part, RowRange rows) {
    result_.rows_lost += rows.size();
    result_.rows_kept -= rows.size();
    if (result_.damaged_parts.empty() || result_.damaged_parts.back() != part) {
      result_.damaged_parts.push_back(part);
    }
    result_.losses.push_back(fmt::format("rows {} to {} of part {} of {} were lost", rows.begin,
                                         rows.end - 1, quoted_for_message(part),
                                         manifest_.folder().shown()));
  }

  void lose_block(const std::string& name, std::string_view fate) {
    result_.losses.push_back(fmt::format("the meta block {} of {} {}", quoted_for_message(name),
                                         manifest_.folder().shown(), fate));
  }

  void copy_meta_blocks(const StartMetaBlock& start) {
    std::vector<std::string> losses;
    for (const MetaBlockInfo& block : manifest_.meta_blocks()) {
      try {
        if (block.name == kLossesBlock) {
          losses = recorded_losses(*source_);
        } else {
          copy_meta_block(manifest_.meta_block(block.name), start(block.name));
        }
      } catch (const Corruption&) {
        lose_block(block.name, "was lost");
      }
    }
    losses.insert(losses.end(), result_.losses.begin(), result_.losses.end());
    record_losses(losses, start);
  }

  const std::shared_ptr<const OpenUnion> source_;
  const ClosedTable& manifest_;
  const IntactRows rows_;
  const OnProgress& on_progress_;
  size_t parts_copied_ = 0;
  Salvage result_{.rows_kept = manifest_.num_rows()};
};

}  // namespace

Salvage salvage_table(const std::string& path, const std::string& new_path,
                      const SalvageOptions& how, const Options& options) {
  std::shared_ptr<const OpenUnion> source = open_union({path}, false, options);
  if (source->is_union) throw InvalidArgument("salvage takes one table, and not a glob");
  Salvager salvager(std::move(source), how.on_progress);
  return how.leave_open ? std::move(salvager).into_open_table(new_path)
                        : std::move(salvager).into_closed_table(new_path);
}

}  // namespace zebra
