#include "tools/json/json_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/failure.h"
#include "tools/io/source.h"
#include "tools/json/json_splitter.h"
#include "zebra/tasks.h"

namespace zebra::cli {
namespace {

constexpr size_t kMostChunksInFlight = 32;

uint64_t count_lines(std::string_view text) {
  constexpr size_t kBlock = 128;  // A count of one byte is what the compiler vectorises well.
  uint64_t lines = 0;
  for (; text.size() >= kBlock; text.remove_prefix(kBlock)) {
    uint8_t count = 0;
    for (size_t i = 0; i < kBlock; ++i) count += text[i] == '\n' ? 1 : 0;
    lines += count;
  }
  return lines + static_cast<uint64_t>(std::ranges::count(text, '\n'));
}

// Its lines count from the start of its chunk, and from 0.
struct Done {
  std::vector<BadRow> bad_rows;
  std::function<void()> deliver;
  uint64_t lines = 0;
  std::string fault;
};

Done place_faults(const JsonChunk& chunk, JsonOutcome outcome) {
  Done done{.deliver = std::move(outcome.deliver), .fault = chunk.fault};
  const char* counted = chunk.text.as<char>();
  for (JsonFault& fault : outcome.faults) {
    const std::string_view row = chunk.rows[fault.text];
    const char* at = row.data() + fault.position;
    done.lines += count_lines({std::exchange(counted, at), at});
    done.bad_rows.push_back(
        {done.lines, std::move(fault.path), std::move(fault.problem), std::string(row)});
  }
  done.lines += count_lines({counted, text_of(chunk.text).end()});
  return done;
}

[[noreturn]] void fail(const std::string& name, const BadRow& row) {
  const std::string column = row.column.empty() ? "" : ", column " + quoted_for_message(row.column);
  throw BadData(fmt::format("{}, line {}{}: {}", name, row.line, column, row.problem));
}

}  // namespace

bool read_json_rows(std::unique_ptr<Source> source, const JsonReading& reading,
                    const std::function<JsonOutcome(std::span<const std::string_view>)>& work) {
  JsonSplitter splitter(std::move(source), reading.most_rows);
  OrderedTasks<Done> tasks(reading.threads);
  const size_t window = std::min(2 * tasks.threads(), kMostChunksInFlight);
  uint64_t line = 1;
  for (bool wanted = true;;) {
    while (wanted && tasks.size() < window) {
      std::optional<JsonChunk> chunk = splitter.next();
      if (!chunk) break;
      wanted = !reading.first_rows_only || chunk->rows.empty();
      tasks.push([&work, own = std::move(*chunk)] { return place_faults(own, work(own.rows)); });
    }
    if (tasks.empty()) break;
    Done done = tasks.pop();
    for (BadRow& row : done.bad_rows) {
      row.line += line;
      reading.reject ? reading.reject(row) : fail(reading.name, row);
    }
    line += done.lines;
    if (!done.fault.empty()) fail(reading.name, {.line = line, .problem = done.fault});
    done.deliver();
  }
  // It is also what a pipe gives when the program before it fails.
  if (!splitter.saw_text()) {
    throw BadData(fmt::format("{} is empty; if it is meant to be, let it hold []", reading.name));
  }
  return splitter.at_end();
}

}  // namespace zebra::cli
