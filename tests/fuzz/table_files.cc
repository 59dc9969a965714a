// An input is a byte that picks a small table, and then edits to its files.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "format/file/file_format.h"
#include "meta/stored/frame.h"
#include "tests/fuzz/forged_checksums.h"
#include "tests/fuzz/orders.h"
#include "tests/fuzz/targets.h"
#include "tests/support/sample_table.h"
#include "zebra/filter.h"
#include "zebra/info.h"
#include "zebra/lookup.h"

namespace zebra::fuzz {
namespace {

constexpr const char* kPath = "t";
constexpr uint64_t kMostRows = 2000;  // A few changed bytes may rightly mean billions.

struct File {
  std::string path;
  std::vector<uint8_t> bytes;

  bool is_metadata() const { return load<std::array<char, 4>>(bytes.data()) == MetaFrame().magic; }
  bool is_data() const { return load<std::array<char, 4>>(bytes.data()) == FileHeader().magic; }
};

struct Victim {
  Options options;
  std::string where;
  std::vector<Key> keys;
  std::vector<File> files;
};

struct Edit {
  uint8_t file;
  uint8_t kind;
  uint16_t place;  // From the end, where the heads and directories are.
  uint32_t value;
};

void add_victim(const Options& options, std::string where, std::vector<Key> keys,
                std::vector<Victim>& victims) {
  Victim& victim = victims.emplace_back(options, std::move(where), std::move(keys));
  for (const auto& [path, file] : static_cast<test::MemoryStorage&>(*options.storage).files()) {
    victim.files.push_back({path, file.bytes});
  }
  // Names are random, and an input must mean the same in every process.
  std::ranges::sort(victim.files, {}, [](const File& file) {
    return std::pair(file.path.substr(0, file.path.rfind('/')), file.bytes.size());
  });
}

std::vector<Victim> make_victims() {
  std::vector<Victim> victims;
  const std::array<std::string, 3> sorts = {"", "id", "n DESC, id"};
  for (const std::string& sort : sorts) {
    Options options = options_in_memory();
    if (sort == "id") options.version_column = "at";
    write_orders(kPath, kOrdersHint, sort, 42, options);
    std::vector<Key> keys = {Key::from_bytes({0, 0, 0, 0, 0, 0, 0, 3})};
    if (!sort.empty())
      keys = sort == "id" ? std::vector{Key{"k003"}, Key{"k017"}, Key{"k1"}}
                          : std::vector{Key{25}, Key{900, "k015"}};
    add_victim(options, "place.x > 2 OR tags['a'] = '1' OR price < 9", keys, victims);
  }
  const std::vector<test::SampleColumn> columns = test::sample_columns(1100, 0.03);
  const std::array codecs = {"none", "none", "none", "lz4", "none", "zstd", "none", "snappy", "gz"};
  for (size_t i = 1; i < columns.size(); ++i) {
    const test::SampleColumn& column = columns[i];
    const Options options = options_in_memory();
    // One column may be predicted from the one before it.
    test::write_sample(kPath, {columns[column.name == "finish" ? i - 1 : 0], column},
                       fmt::format("COMPRESS BY {}", codecs[i % codecs.size()]), options);
    const std::string value = **std::ranges::find_if(column.cells, &test::Cell::has_value);
    std::string where = column.name + " >= " + value;
    if (column.type == "string")
      where = fmt::format("{0} = '{1}' OR {0} LIKE '%a%'", column.name, value);
    if (column.type.starts_with("bytes")) where = column.name + " > 'a'";
    add_victim(options, where, {Key::from_bytes({0, 0, 0, 0, 0, 0, 4, 9})}, victims);
  }
  for (const Victim& victim : victims) {
    for (const File& file : victim.files) {
      if (file.is_data()) forged_files.push_back(load<FileHeader>(file.bytes.data()).id);
    }
  }
  return victims;
}

const std::vector<Victim>& victims() {
  static const std::vector<Victim> all = surely(make_victims);
  return all;
}

void apply(const Edit& edit, std::vector<uint8_t>& bytes) {
  const size_t at = bytes.size() - 1 - edit.place % bytes.size();
  const size_t size = std::min(size_t{1} << edit.kind % 4, bytes.size() - at);
  uint64_t word = 0;
  std::memcpy(&word, bytes.data() + at, size);
  const auto value = static_cast<uint64_t>(static_cast<int32_t>(edit.value));
  word = edit.kind / 4 % 2 == 0 ? value : word + value;
  std::memcpy(bytes.data() + at, &word, size);
}

// Gives changed metadata the frame of the sound file, with new checksums.
std::vector<uint8_t> resealed(const File& sound, Bytes changed) {
  const auto frame = load<MetaFrame>(sound.bytes.data());
  return encode_frame(sound.path.substr(sound.path.find('/') + 1), frame.label,
                      changed.subspan(sizeof frame, frame.head.size),
                      changed.subspan(frame.tail_offset()));
}

void damage(const Victim& victim, std::string_view edits) {
  std::vector<File> files = victim.files;
  for (; edits.size() >= sizeof(Edit); edits.remove_prefix(sizeof(Edit))) {
    const auto edit = load<Edit>(edits.data());
    apply(edit, files[edit.file % files.size()].bytes);
  }
  for (size_t i = 0; i < files.size(); ++i) {
    const File& sound = victim.files[i];
    static_cast<test::MemoryStorage&>(*victim.options.storage)
        .overwrite(sound.path,
                   sound.is_metadata() ? resealed(sound, files[i].bytes) : files[i].bytes);
  }
}

}  // namespace

void run_table(std::string_view input) {
  if (input.empty()) return;
  const Victim& victim = victims()[static_cast<uint8_t>(input[0]) % victims().size()];
  damage(victim, input.substr(1));
  const BasicTable::Reader reader(kPath, victim.options);
  const auto attempt = [&](auto work) { input.size() == 1 ? surely(work) : void(accepted(work)); };
  static const FilterPtr filter = parse_filter("ValueFilter(>, 'binary:1')");
  attempt([&] { read_all(reader.read({.limit = kMostRows})); });
  attempt([&] { read_all(reader.read({.where = victim.where, .reversed = true, .limit = 50})); });
  attempt([&] { read_all(reader.read({.start = victim.keys[0], .limit = 3})); });
  attempt([&] { scan_cells(reader, {.limit = 50, .filter = filter, .versions = 2}); });
  for (const Key& key : victim.keys) attempt([&] { reader.lookup().get(key); });
  attempt([&] { reader.info(); });
  attempt([&] { BasicTable::status(kPath, victim.options); });
  attempt([&] { reader.verify(); });
}

Seeds table_seeds() {
  Seeds seeds;
  for (size_t i = 0; i < victims().size(); ++i) {
    seeds.emplace_back(1, static_cast<char>(i));
    // Edits that add 0, for the fuzzer to start from.
    for (size_t file = 0; file < victims()[i].files.size(); ++file) {
      const Edit edit = {.file = static_cast<uint8_t>(file), .kind = 4, .place = 200};
      seeds.push_back(static_cast<char>(i) +
                      std::string(reinterpret_cast<const char*>(&edit), sizeof edit));
    }
  }
  return seeds;
}

}  // namespace zebra::fuzz
