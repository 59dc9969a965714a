#include "zebra/salvage.h"

#include "meta/closed_table.h"
#include "tests/support/table_fixture.h"

namespace zebra::test {
namespace {

using testing::ElementsAre;

// The refusal may pass, and a user who was told that the rows are lost may drop the old table.
TEST_F(TableTest, SalvageTakesARefusedFileForLostOnlyOnceItIsGone) {
  Writer writer(path, "n:int", "", "", "", options);
  put(writer, "a", {1});
  put(writer, "b", {2});
  writer.close();
  const std::string refused = ClosedTable(path, options).part(1).files[0].path;
  storage->before_step = [&](std::string_view step, const std::string& file) {
    if (step == "read" && file == refused) throw IoError("cannot read " + file);
  };
  for (const bool leave_open : {false, true}) {
    EXPECT_THROW(salvage_table(path, "new", {.leave_open = leave_open}, options), IoError);
    EXPECT_THROW(BasicTable::status("new", options), InvalidState);
  }

  storage->remove(refused);
  EXPECT_THAT(salvage_table(path, "new", {}, options).damaged_parts, ElementsAre("b"));
  EXPECT_THAT(read_rows("new", options), ElementsAre("1"));
}

}  // namespace
}  // namespace zebra::test
