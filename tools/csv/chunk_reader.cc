#include "tools/csv/chunk_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace zebra::cli {
namespace {

constexpr size_t kNone = std::string_view::npos;

size_t find_last(std::string_view text, char c) {
  const void* found = memrchr(text.data(), c, text.size());
  return found == nullptr ? kNone
                          : static_cast<size_t>(static_cast<const char*>(found) - text.data());
}

bool starts_field(std::string_view text, size_t at, const Dialect& dialect) {
  if (dialect.padded && at != 0 && text[at - 1] == ' ') --at;
  return at == 0 || text[at - 1] == dialect.delimiter || is_line_end(text[at - 1]);
}

// Where the quoted field that is open at the end of `text` starts, if one is. The text is read
// backwards, and seldom far. An even run of quotes changes nothing. An odd one in the midst of text
// either closes a field or is ordinary, so no field is open after it. Each other odd run opens a
// field or closes one.
size_t open_quote(std::string_view text, const Dialect& dialect) {
  size_t last_odd_run = kNone;
  bool open = false;
  for (size_t last = find_last(text, '"'); last != kNone;) {
    const size_t first = text.find_last_not_of('"', last) + 1;
    if ((last - first) % 2 == 0) {
      if (!starts_field(text, first, dialect)) break;
      if (last_odd_run == kNone) last_odd_run = first;
      open = !open;
    }
    last = find_last(text.substr(0, first), '"');
  }
  return open ? last_odd_run : kNone;
}

// The size of some whole rows at the start of `text`: all, unless quoted line ends are frequent.
size_t size_of_whole_rows(std::string_view text, const Dialect& dialect) {
  if (text.ends_with('\r')) text.remove_suffix(1);  // Its line feed may be yet to come.
  for (int tries = 0; tries < 8; ++tries) {
    const size_t after_feed = find_last(text, '\n') + 1;
    text = text.substr(0, after_feed + (find_last(text.substr(after_feed), '\r') + 1));
    const size_t open = dialect.has_quotes ? open_quote(text, dialect) : kNone;
    if (open == kNone) return text.size();
    text = text.substr(0, open);
  }
  // Going back field by field could take quadratic time.
  size_t size = 0;
  each_row_end(text, dialect, [&](size_t end) { size = end; });
  return size;
}

}  // namespace

ChunkReader::ChunkReader(std::unique_ptr<Source> source, uint64_t skip, Dialect dialect,
                         size_t chunk_size)
    : source_(std::move(source)), dialect_(std::move(dialect)), chunk_size_(chunk_size) {
  Buffer skipped;
  ended_ = !read_more(*source_, skipped, skip);
}

void ChunkReader::read(size_t number, Buffer& chunk) {
  std::unique_lock lock(mutex_);
  turn_ended_.wait(lock, [&] { return turn_ == number; });
  ++turn_;
  turn_ended_.notify_all();  // They wake once the lock is free.
  try {
    read_next(chunk);
  } catch (...) {
    ended_ = true;
    throw;
  }
}

void ChunkReader::read_next(Buffer& chunk) {
  chunk.resize(0);
  if (ended_) return;
  chunk.reserve(rest_.size() + chunk_size_);
  chunk.append(rest_.data(), rest_.size());
  for (size_t size = chunk_size_;; size = std::min(chunk.size(), kLongestRow + 2 - chunk.size())) {
    ended_ = !read_more(*source_, chunk, size);
    if (ended_) break;
    if (const size_t whole = size_of_whole_rows(text_of(chunk), dialect_); whole != 0) {
      rest_.resize(0);
      rest_.append(chunk.data() + whole, chunk.size() - whole);
      chunk.resize(whole);
      return;
    }
    if (chunk.size() > kLongestRow) {
      throw RowFault{
          0, std::nullopt,
          fmt::format("the row is longer than {} MiB; is a quote left open?", kLongestRow >> 20)};
    }
  }
  if (!chunk.empty() && !is_line_end(text_of(chunk).back())) chunk.push('\n');
}

}  // namespace zebra::cli
