#include "tools/csv/footer.h"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <array>
#include <utility>

#include "tools/csv/dialect.h"
#include "tools/failure.h"

namespace zebra::cli {
namespace {

constexpr size_t kStep = size_t{256} << 10;

size_t size_above_last_lines(std::string_view text, uint64_t count) {
  for (; count != 0 && !text.empty(); --count) {
    text = text.substr(0, text.find_last_not_of(" \t\r\n\x1A") + 1);
    text = text.substr(0, text.find_last_of("\r\n") + 1);
  }
  return text.size();
}

class WithoutLastLines : public Source {
 public:
  WithoutLastLines(std::unique_ptr<Source> source, uint64_t count, std::string name)
      : source_(std::move(source)), count_(count), name_(std::move(name)) {}

  size_t read(std::span<char> out) override {
    size_t done = 0;
    while (done < out.size() && (given_ < cleared_ || clear_more())) {
      const size_t size = std::min(out.size() - done, cleared_ - given_);
      done += held_.copy(out.data() + done, size, given_);
      given_ += size;
    }
    return done;
  }

 private:
  bool clear_more() {
    held_.erase(0, cleared_);
    given_ = cleared_ = 0;
    while (cleared_ == 0 && !ended_) {
      const size_t old = held_.size();
      if (old >= kLongestRow) {
        throw BadData(fmt::format("{}: the lines that --skip-last holds back exceed {} MiB", name_,
                                  kLongestRow >> 20));
      }
      const size_t wanted = std::max(kStep, old);
      held_.resize(old + wanted);
      held_.resize(old + source_->read(std::span(held_).subspan(old)));
      ended_ = held_.size() < old + wanted;
      cleared_ = size_above_last_lines(held_, count_);
    }
    return cleared_ != 0;
  }

  std::unique_ptr<Source> source_;
  uint64_t count_;
  std::string name_;
  std::string held_;
  size_t cleared_ = 0;  // So many bytes of `held_` have enough lines below them.
  size_t given_ = 0;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<Source> without_last_lines(std::unique_ptr<Source> source, uint64_t count,
                                           std::string name) {
  if (count == 0) return source;
  return std::make_unique<WithoutLastLines>(std::move(source), count, std::move(name));
}

std::string_view total_label(std::string_view row, char delimiter) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "totaal"});
  const std::string marks = {delimiter, '"', ':', ' '};
  row.remove_prefix(std::min(row.find_first_not_of(marks), row.size()));
  const std::string_view label = trimmed(row.substr(0, row.find_first_of(marks.substr(0, 3))));
  const auto is_label = [&](std::string_view word) {
    return word.size() == label.size() && strncasecmp(word.data(), label.data(), word.size()) == 0;
  };
  return std::ranges::any_of(kWords, is_label) ? label : std::string_view();
}

}  // namespace zebra::cli
