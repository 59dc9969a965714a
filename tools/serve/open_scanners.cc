#include "tools/serve/open_scanners.h"

#include <fmt/core.h>

#include <exception>

#include "tools/serve/reply.h"
#include "zebra/error.h"

namespace zebra::cli {
namespace {

using Clock = std::chrono::steady_clock;

[[noreturn]] void refuse(std::string message) {
  thrift::IllegalArgument error;
  error.message = std::move(message);
  throw error;  // NOLINT(misc-throw-by-value-catch-by-reference)
}

}  // namespace

struct OpenScanners::Cursor {
  Cursor(Scanner opened, bool rows_in_order, const void* opener)
      : in_order(rows_in_order), owner(opener), scanner(std::move(opened)) {}

  const bool in_order;
  const void* const owner;

  std::mutex mutex;  // For the rest.
  Scanner scanner;
  std::exception_ptr failure;
  Clock::time_point last_use = Clock::now();
};

int32_t OpenScanners::add(Scanner scanner, bool in_order, const void* owner) {
  const auto cursor = std::make_shared<Cursor>(std::move(scanner), in_order, owner);
  const std::lock_guard lock(mutex_);
  if (cursors_.size() >= limits_.scanners) {
    throw InvalidState(fmt::format(
        "the server has {} scanners open, which is its limit (--max-scanners)", cursors_.size()));
  }
  while (true) {
    const int32_t id = std::uniform_int_distribution<int32_t>(1)(random_);
    if (cursors_.emplace(id, cursor).second) return id;
  }
}

std::vector<thrift::Row> OpenScanners::fetch(int32_t id, int32_t count) {
  const std::shared_ptr<Cursor> cursor = find(id);
  if (count < 1) refuse(fmt::format("the number of rows must be at least 1, not {}", count));
  const std::lock_guard lock(cursor->mutex);
  if (cursor->failure) std::rethrow_exception(cursor->failure);
  std::vector<thrift::Row> rows;
  try {
    Reply reply;
    for (int32_t i = 0; i < count; ++i) {
      const Result* result = cursor->scanner.next();
      if (result == nullptr) break;
      reply.add_row(*result, cursor->in_order, rows);
    }
  } catch (...) {
    cursor->failure = std::current_exception();  // The rows in hand are lost to this scan.
    throw;
  }
  cursor->last_use = Clock::now();
  return rows;
}

void OpenScanners::close(int32_t id) {
  const std::shared_ptr<Cursor> cursor = find(id);
  const std::lock_guard lock(mutex_);
  cursors_.erase(id);
}

void OpenScanners::close_all_of(const void* owner) {
  close_if([&](const Cursor& cursor) { return cursor.owner == owner; });
}

void OpenScanners::close_idle() {
  close_if([&](Cursor& cursor) {
    const std::unique_lock unused(cursor.mutex, std::try_to_lock);
    return unused && Clock::now() - cursor.last_use > limits_.patience;
  });
}

std::shared_ptr<OpenScanners::Cursor> OpenScanners::find(int32_t id) {
  const std::lock_guard lock(mutex_);
  const auto found = cursors_.find(id);
  if (found != cursors_.end()) return found->second;
  refuse(fmt::format("scanner {} is not open; one ends with its connection, or after {} s unused",
                     id, limits_.patience.count()));
}

template <typename Predicate>
void OpenScanners::close_if(const Predicate& predicate) {
  // Destroyed after the lock is released, since a scanner waits for its threads.
  std::vector<std::shared_ptr<Cursor>> closed;
  const std::lock_guard lock(mutex_);
  std::erase_if(cursors_, [&](const auto& entry) {
    if (!predicate(*entry.second)) return false;
    closed.push_back(entry.second);
    return true;
  });
}

}  // namespace zebra::cli
