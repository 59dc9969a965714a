#include "zebra/scanner.h"

#include "reader/scanner/cell_stream.h"
#include "zebra/reader.h"

namespace zebra {

struct Scanner::Impl {
  // Makes `block` hold a result that has not been given. Returns false at the end.
  bool refill() {
    if (given < block.size()) return true;
    block = {};
    given = 0;
    try {
      if (auto rows = stream ? stream->next() : nullptr)
        block = CellBlock::results(std::move(rows));
    } catch (...) {
      failure = std::current_exception();
    }
    if (block.empty()) stream.reset();
    if (failure) std::rethrow_exception(failure);
    return !block.empty();
  }

  std::optional<CellStream> stream;  // Unset once it has ended, so that its files are closed.
  std::exception_ptr failure;
  Results block;
  size_t given = 0;
};

Scanner::Scanner(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Scanner::Scanner(Scanner&&) noexcept = default;
Scanner& Scanner::operator=(Scanner&&) noexcept = default;
Scanner::~Scanner() = default;

const Result* Scanner::next() { return impl_->refill() ? &impl_->block[impl_->given++] : nullptr; }

Results Scanner::next_results() {
  if (!impl_->refill()) return {};
  return std::exchange(impl_->block, {}).from(impl_->given);
}

Scanner BasicTable::Reader::scanner(const Scan& scan) const {
  auto scanner = std::make_unique<Scanner::Impl>();
  scanner->stream.emplace(source_, plan_scan(*source_, scan, nullptr));
  return Scanner(std::move(scanner));
}

}  // namespace zebra
