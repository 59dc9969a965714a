#pragma once

#include <cstdint>
#include <string>

#include "format/base/checksum.h"
#include "tests/support/table_fixture.h"

// A sorted table of two parts and three groups, whose values no encoding can shrink.

namespace zebra::test {

constexpr int64_t kRows = 200'000;

inline int64_t key_of(int64_t row) { return row * 2'000'000 + row * row % 999'983 * 2; }

inline int64_t noise(int64_t row, uint64_t seed) {
  return static_cast<int64_t>(checksum({}, {}, seed * kRows + row));
}

inline void write_numbers(const std::string& path, const Options& options) {
  Writer writer(path, "k:long, a:long, b:long", "[k] AS keys; [a] AS first; [b] AS second", "k", "",
                options);
  for (int64_t part = 0; part < 2; ++part) {
    TableInserter inserter = writer.get_inserter(std::to_string(part));
    for (int64_t row = part * kRows / 2; row < (part + 1) * kRows / 2; ++row) {
      inserter.insert({key_of(row), noise(row, 1), noise(row, 2)});
    }
    inserter.close();
  }
  writer.close();
}

}  // namespace zebra::test
