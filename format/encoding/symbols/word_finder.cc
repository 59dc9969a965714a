#include "format/encoding/symbols/word_finder.h"

#include <array>

#include "format/base/bits.h"
#include "format/lanes/lane_kernels.h"

namespace zebra {
namespace {

constexpr size_t kLongestWord = 16;
constexpr uint32_t kFollowsHolder = uint32_t{1} << kLongestWord;

}  // namespace

WordFinder::WordFinder(const Column& symbols, std::string_view word) : fits_(symbols.length) {
  word = word.substr(0, kLongestWord);
  // Bit n says that a byte suits place n of the word. Any byte suits the places beyond it.
  std::array<uint32_t, 256> places;
  places.fill(~static_cast<uint32_t>(low_bits(word.size())));
  for (size_t i = 0; i < word.size(); ++i) places[static_cast<uint8_t>(word[i])] |= 1U << i;

  const auto within_word = static_cast<uint32_t>(low_bits(word.size()));
  for (size_t code = 0; code < symbols.length; ++code) {
    uint32_t matched = 0;  // Bit n: the last n bytes are the word's first, or began with it.
    uint32_t goes_on = within_word;
    int done = 0;
    for (const char byte : symbols.text(code)) {
      const uint32_t suited = places[static_cast<uint8_t>(byte)];
      matched = ((matched | 1) & suited) << 1;
      goes_on &= suited >> done++;
    }
    const uint32_t holds = matched > within_word ? 1 : 0;
    fits_[code] = (matched & within_word) | holds | goes_on << kLongestWord | kFollowsHolder;
  }
}

void WordFinder::count_starts(const uint32_t* codes, size_t count, uint32_t* starts) const {
  const LaneKernels& kernels = lane_kernels();
  require(kernels.count_outside(codes, count, 0, static_cast<uint32_t>(fits_.size() - 1)) == 0,
          "a code has no value");
  kernels.look_up(fits_.data(), fits_.size(), codes, count, starts);
  starts[count] = kFollowsHolder;
  kernels.flag_meeting(starts, count);
  kernels.running_sums(starts, count, 0, starts);
}

}  // namespace zebra
