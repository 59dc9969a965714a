#include "zebra/storage.h"

#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <thread>

#include "tests/support/memory_storage.h"
#include "tests/support/temp_dir.h"
#include "zebra/error.h"

namespace zebra::test {
namespace {

using testing::Optional;
using testing::UnorderedElementsAre;
using Data = std::vector<uint8_t>;

class EveryStorage : public testing::TestWithParam<std::string> {
 protected:
  Data read(const std::string& path, uint64_t offset, size_t size) {
    Data bytes(size);
    bytes.resize(storage->open(path)->read(offset, bytes));
    return bytes;
  }

  TempDir dir;
  std::shared_ptr<Storage> storage =
      GetParam() == "local" ? local_storage() : std::make_shared<MemoryStorage>();
};

INSTANTIATE_TEST_SUITE_P(, EveryStorage, testing::Values("local", "memory"),
                         [](const auto& test) { return test.param; });

TEST_P(EveryStorage, ReadsAnyRangeOfWhatWasAppended) {
  const std::string path = dir / "new/folders/file";
  const auto file = storage->create(path, {});
  file->append(Data{1, 2, 3});
  file->append({});
  file->append(Data{4, 5});
  file->close();
  EXPECT_EQ(storage->open(path)->size(), 5);
  EXPECT_EQ(read(path, 1, 3), (Data{2, 3, 4}));
  EXPECT_EQ(read(path, 3, 9), (Data{4, 5}));
  EXPECT_EQ(read(path, uint64_t{1} << 63, 9), Data{});
  EXPECT_THROW(storage->create(path, {}), IoError);
}

TEST_P(EveryStorage, TellsFilesFromFolders) {
  storage->publish(dir / "a/file", {});
  storage->publish(dir / "a/b/deep", {});
  EXPECT_THAT(storage->list(dir / "a"), Optional(UnorderedElementsAre("file", "b/")));
  EXPECT_EQ(storage->list(dir / "absent"), std::nullopt);
  EXPECT_EQ(storage->list(dir / "a/file"), std::nullopt);
  EXPECT_EQ(storage->open(dir / "a"), nullptr);
  EXPECT_EQ(storage->open(dir / "a/file/below"), nullptr);
  storage->sync(dir / "absent");
}

TEST_P(EveryStorage, RemovesFilesAndOnlyEmptyFolders) {
  storage->publish(dir / "a/file", {});
  storage->remove(dir / "a/");
  ASSERT_NE(storage->open(dir / "a/file"), nullptr);
  storage->remove(dir / "a/file");
  storage->remove(dir / "a/file");
  storage->remove(dir / "a/");
  EXPECT_EQ(storage->list(dir / "a"), std::nullopt);
}

TEST_P(EveryStorage, LetsOneOfManyPublishersWin) {
  std::atomic<int> winners = 0;
  std::atomic<uint8_t> winner = 0;
  std::vector<std::jthread> publishers;
  publishers.reserve(8);
  for (uint8_t i = 0; i < 8; ++i) {
    publishers.emplace_back([&, i] {
      if (!storage->publish(dir / "race/slot", Data(1000, i))) return;
      ++winners;
      winner = i;
    });
  }
  publishers.clear();
  EXPECT_EQ(winners, 1);
  EXPECT_EQ(read(dir / "race/slot", 0, 2000), Data(1000, winner));
  EXPECT_THAT(storage->list(dir / "race"), Optional(UnorderedElementsAre("slot")));
}

TEST(LocalStorage, GivesAFileItsOwnerAndModeBeforeItsFirstByte) {
  const TempDir dir;
  const uid_t user = getuid() == 0 ? 4242 : getuid();
  const auto file = local_storage()->create(
      dir / "secret", {Access{std::to_string(user), std::to_string(getgid()), 0660}});
  struct stat status{};
  ASSERT_EQ(stat((dir / "secret").c_str(), &status), 0);
  EXPECT_EQ(status.st_uid, user);
  EXPECT_EQ(status.st_mode & 0777, 0660);
  local_storage()->check_access({.user = "root"});
  EXPECT_THROW(local_storage()->check_access({.group = "no such group"}), InvalidArgument);
}

TEST(LocalStorage, KeepsAFoldersDefaultAclOffASecuredFile) {
  const TempDir dir;
  // The version, then pairs of rights and tag, and ID: owner, user 4242, group, mask and others.
  const std::array<uint32_t, 11> acl = {2, 0x70001, 0, 0x40002, 4242, 0x50004,
                                        0, 0x50010, 0, 0x20,    0};
  if (setxattr((dir / ".").c_str(), "system.posix_acl_default", acl.data(), sizeof acl, 0) != 0) {
    GTEST_SKIP() << "the file system has no ACLs";
  }
  const auto has_acl = [&](const std::string& name, const FileOptions& options) {
    local_storage()->create(dir / name, options)->close();
    return getxattr((dir / name).c_str(), "system.posix_acl_access", nullptr, 0) > 0;
  };
  EXPECT_TRUE(has_acl("plain", {}));
  EXPECT_FALSE(has_acl("secret", {Access{.mode = 0640}}));
}

TEST(LocalStorage, DoesNotWaitOnAPipe) {
  const TempDir dir;
  ASSERT_EQ(mkfifo((dir / "pipe").c_str(), 0600), 0);
  EXPECT_EQ(local_storage()->open(dir / "pipe"), nullptr);
}

}  // namespace
}  // namespace zebra::test
