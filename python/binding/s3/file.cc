#include "python/binding/s3/file.h"

#include <algorithm>
#include <cstring>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>

#include "zebra/buffer.h"
#include "zebra/prefetching_file.h"

namespace zebra::python {
namespace {

// A request for this much takes little longer than one for a page, and has the next pages too.
constexpr uint64_t kBlockBytes = 512 << 10;

// Ranges of one object, on their way or arrived. Safe to share between threads.
class Fetch {
 public:
  Fetch(const Socket& service, const std::string& url, std::vector<ByteRange> ranges)
      : ranges_(std::move(ranges)),
        call_(std::in_place, service, S3Verb::Read, url, bytes_of(ranges_.data(), ranges_.size())) {
    for (const ByteRange& range : ranges_) places_.push_back(places_.back() + range.size);
  }

  // Where the bytes of `wanted` are among those fetched, if they are.
  std::optional<size_t> find(ByteRange wanted) const {
    const auto after = std::ranges::upper_bound(ranges_, wanted.offset, {}, &ByteRange::offset);
    if (after == ranges_.begin()) return std::nullopt;
    const ByteRange& range = after[-1];
    if (wanted.offset + wanted.size > range.offset + range.size) return std::nullopt;
    return places_[static_cast<size_t>(after - ranges_.begin()) - 1] + wanted.offset - range.offset;
  }

  const uint8_t* bytes() {
    const std::lock_guard lock(mutex_);
    if (call_) arrive();
    if (failure_) std::rethrow_exception(failure_);
    return bytes_.data();
  }

 private:
  void arrive() {
    try {
      call_->answer();
      bytes_.resize(places_.back());
      call_->receive({bytes_.data(), bytes_.size()});
    } catch (...) {
      failure_ = std::current_exception();
    }
    call_.reset();
  }

  const std::vector<ByteRange> ranges_;
  std::vector<size_t> places_ = {0};
  std::mutex mutex_;
  std::optional<S3Call> call_;
  std::exception_ptr failure_;
  Buffer bytes_;
};

class S3File final : public PrefetchingFile {
 public:
  S3File(std::shared_ptr<const Socket> service, std::shared_ptr<RecentBlocks> recent,
         std::string url, uint64_t size, std::string tail)
      : service_(std::move(service)),
        recent_(std::move(recent)),
        url_(std::move(url)),
        size_(size),
        tail_(std::move(tail)) {}

  uint64_t size() const override { return size_; }

  size_t read(uint64_t offset, std::span<uint8_t> out) const override {
    if (offset >= size_ || out.empty()) return 0;
    const ByteRange wanted = {offset, std::min<uint64_t>(out.size(), size_ - offset)};
    if (offset >= tail_offset()) {
      std::memcpy(out.data(), tail_.data() + (offset - tail_offset()), wanted.size);
    } else if (const auto [fetch, place] = find(wanted); fetch) {
      std::memcpy(out.data(), fetch->bytes() + place, wanted.size);
    } else if (offset != 0 && wanted.size < kBlockBytes) {  // A file's header is read alone.
      read_in_blocks(offset, out.first(wanted.size));
    } else {
      S3Call call(*service_, S3Verb::Read, url_, bytes_of(&wanted, 1));
      call.answer();
      call.receive(out.first(wanted.size));
    }
    return wanted.size;
  }

  std::shared_ptr<const void> prefetch(std::vector<ByteRange> ranges) const override {
    std::erase_if(ranges, [&](const ByteRange& range) { return range.offset >= tail_offset(); });
    if (ranges.empty()) return nullptr;
    const auto fetch = std::make_shared<Fetch>(*service_, url_, std::move(ranges));
    offer(fetch);
    return fetch;
  }

 private:
  uint64_t tail_offset() const { return size_ - tail_.size(); }

  void read_in_blocks(uint64_t offset, std::span<uint8_t> out) const {
    const uint64_t first = offset - offset % kBlockBytes;
    const ByteRange block = {first, std::min(kBlockBytes, size_ - first)};
    const ByteRange wanted = {offset, std::min<uint64_t>(out.size(), first + block.size - offset)};
    auto [fetch, place] = find(wanted);
    if (!fetch) {
      fetch = std::make_shared<Fetch>(*service_, url_, std::vector{block});
      place = offset - first;
      fetch->bytes();  // One that fails is not kept.
      offer(fetch);
      recent_->keep(fetch);
    }
    std::memcpy(out.data(), fetch->bytes() + place, wanted.size);
    read(offset + wanted.size, out.subspan(wanted.size));
  }

  // Lets reads find `fetch` for as long as someone keeps it.
  void offer(const std::shared_ptr<Fetch>& fetch) const {
    const std::lock_guard lock(mutex_);
    std::erase_if(fetches_, std::mem_fn(&std::weak_ptr<Fetch>::expired));
    fetches_.push_back(fetch);
  }

  std::pair<std::shared_ptr<Fetch>, size_t> find(ByteRange wanted) const {
    const std::lock_guard lock(mutex_);
    for (const std::weak_ptr<Fetch>& each : fetches_) {
      const std::shared_ptr<Fetch> fetch = each.lock();
      if (const auto place = fetch ? fetch->find(wanted) : std::nullopt) return {fetch, *place};
    }
    return {};
  }

  std::shared_ptr<const Socket> service_;
  std::shared_ptr<RecentBlocks> recent_;
  std::string url_;
  uint64_t size_;
  std::string tail_;
  mutable std::mutex mutex_;
  mutable std::vector<std::weak_ptr<Fetch>> fetches_;
};

}  // namespace

std::unique_ptr<ReadableFile> open_s3_file(std::shared_ptr<const Socket> service,
                                           std::shared_ptr<RecentBlocks> recent,
                                           const std::string& url) {
  S3Call call(*service, S3Verb::Open, url);
  if (!call.answer()) return nullptr;
  const uint64_t size = std::stoull(call.receive());
  return std::make_unique<S3File>(std::move(service), std::move(recent), url, size, call.receive());
}

}  // namespace zebra::python
