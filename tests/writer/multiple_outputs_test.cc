#include "zebra/multiple_outputs.h"

#include "tests/support/table_fixture.h"

namespace zebra::test {
namespace {

size_t by_tens(Row row) { return static_cast<size_t>(row[0].integer() / 10); }

Batch batch_of(const std::vector<int32_t>& keys) {
  Batch batch{keys.size(), std::vector<Column>(1)};
  batch.columns[0].length = keys.size();
  for (const int32_t key : keys) batch.columns[0].values.push(key);
  return batch;
}

TEST_F(TableTest, APartitionerDealsRowsAndBatchesOut) {
  const Texts paths = {"ones", "tens", "twenties"};
  const MultipleOutputs created(paths, Schema::parse("k:int"), "", "k", "", options);
  MultipleOutputs outputs(paths, options);
  PartitionedInserter inserter = outputs.get_inserter("a", by_tens);
  PartitionedInserter rival = outputs.get_sorting_inserter("a", by_tens);
  inserter.insert({11});
  inserter.insert(batch_of({12, 1, 13, 2}));
  EXPECT_THROW(inserter.insert({30}), InvalidArgument);
  EXPECT_THROW(inserter.insert(Row()), InvalidArgument);
  EXPECT_THROW(inserter.insert(batch_of({3, 30})), InvalidArgument);
  EXPECT_THROW(inserter.insert(batch_of({3, 10})), InvalidArgument);
  rival.insert(batch_of({29, 28}));
  EXPECT_EQ(inserter.close(), CommitResult::Committed);
  EXPECT_EQ(rival.close(), CommitResult::Superseded);
  outputs.close();
  EXPECT_EQ(read_rows("ones", options), (Texts{"1", "2"}));
  EXPECT_EQ(read_rows("tens", options), (Texts{"11", "12", "13"}));
  EXPECT_EQ(read_rows("twenties", options), Texts{});
}

TEST_F(TableTest, MultipleOutputsMustBeDistinctAndAlike) {
  const Writer a("a", "k:int", "", options);
  const Writer b("b", "k:long", "", options);
  for (const Texts& paths : {Texts{}, Texts{"a", "a/"}, Texts{"a", "b"}}) {
    EXPECT_THROW(MultipleOutputs(paths, options), InvalidArgument);
  }
}

}  // namespace
}  // namespace zebra::test
