#include "zebra/basic_table.h"

#include <numeric>

#include "meta/folder/meta_block_file.h"
#include "meta/protocol/drop.h"
#include "meta/protocol/drop_group.h"
#include "meta/protocol/records.h"
#include "meta/protocol/token.h"
#include "writer/close/arrange.h"
#include "zebra/confirm.h"

namespace zebra {

TableStatus BasicTable::status(const std::string& path, const Options& options) {
  const Table table = load_table({path, options});
  const StateEntry state = last_state(table);
  Contents contents = state.is_closed()
                          ? state.file.contents(table.num_groups())
                          : Contents{.parts = live_records(table, RecordKind::Part),
                                     .meta_blocks = live_records(table, RecordKind::MetaBlock)};
  TableStatus status{.state = state.is_closed()                    ? TableState::Closed
                              : state.kind() == FrameKind::Closing ? TableState::Closing
                                                                   : TableState::Open,
                     .schema = table.definition.schema,
                     .sort = table.definition.sort,
                     .expected = table.definition.expected,
                     .meta_blocks = describe_meta_blocks(contents.meta_blocks)};
  for (const Record& part : committed_parts(std::move(contents))) {
    status.inserters.push_back(
        {part.name, part.num_rows, std::reduce(part.sizes.begin(), part.sizes.end())});
  }
  return status;
}

CommitResult BasicTable::commit(const std::string& path, std::string_view token,
                                const Options& options) {
  return commit_token(load_table({path, options}), token);
}

bool confirm_part(const std::string& path, const std::string& name, const Options& options) {
  return confirm_record(load_table({path, options}), RecordKind::Part, name);
}

void BasicTable::close(const std::string& path, const CloseOptions& how, const Options& options) {
  arrange_and_close(load_table({path, options}), how, options);
}

bool BasicTable::drop_part(const std::string& path, const std::string& name,
                           const Options& options) {
  return drop_record(load_table({path, options}), RecordKind::Part, name);
}

bool BasicTable::drop_meta_block(const std::string& path, const std::string& name,
                                 const Options& options) {
  return drop_record(load_table({path, options}), RecordKind::MetaBlock, name);
}

bool BasicTable::drop_group(const std::string& path, const std::string& name,
                            const Options& options) {
  return drop_column_group({path, options}, name);
}

bool BasicTable::drop(const std::string& path, const Options& options) {
  return drop_table({path, options});
}

}  // namespace zebra
