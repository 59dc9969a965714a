#pragma once

// What AVX-512 has and Highway lacks. Include it from within that target's part of a kernel file.

namespace zebra::HWY_NAMESPACE {

// These leave what was there in the lanes that they do not fill. The forms that put zeros there
// wait, on Zen 4 and 5, for whatever last wrote their output register.
HWY_INLINE __m512i compress_bytes(__m512i from, uint64_t kept) {
  return _mm512_mask_compress_epi8(from, kept, from);
}
HWY_INLINE __m512i compress_words(__m512i from, uint16_t kept) {
  return _mm512_mask_compress_epi32(from, kept, from);
}
HWY_INLINE __m512i expand_words(__m512i from, uint16_t filled) {
  return _mm512_mask_expand_epi32(from, filled, from);
}

template <int kPlaces>
HWY_INLINE __m512i words_shifted_up(__m512i words) {
  return _mm512_maskz_alignr_epi32(UINT16_MAX, words, _mm512_setzero_si512(), 16 - kPlaces);
}

// A table of 4- or 8-byte words that is held in registers. Keys are as wide as the words, and only
// the bits that the table needs count.
template <typename Word, size_t kRegisters>
class RegisterTable {
 public:
  RegisterTable(const void* words, size_t size) { std::memcpy(parts_, words, size * sizeof(Word)); }

  template <size_t kFirst = 0, size_t kCount = kRegisters>
  HWY_INLINE __m512i look_up(__m512i keys) const {
    constexpr size_t kHalf = kCount / 2;
    if constexpr (kCount == 2 && sizeof(Word) == 4) {
      return _mm512_permutex2var_epi32(parts_[kFirst], keys, parts_[kFirst + 1]);
    } else if constexpr (kCount == 2) {
      return _mm512_permutex2var_epi64(parts_[kFirst], keys, parts_[kFirst + 1]);
    } else if constexpr (sizeof(Word) == 4) {
      return _mm512_mask_blend_epi32(_mm512_test_epi32_mask(keys, _mm512_set1_epi32(16 * kHalf)),
                                     look_up<kFirst, kHalf>(keys),
                                     look_up<kFirst + kHalf, kHalf>(keys));
    } else {
      return _mm512_mask_blend_epi64(_mm512_test_epi64_mask(keys, _mm512_set1_epi64(8 * kHalf)),
                                     look_up<kFirst, kHalf>(keys),
                                     look_up<kFirst + kHalf, kHalf>(keys));
    }
  }

 private:
  __m512i parts_[kRegisters] = {};
};

// Calls `use` with the smallest table that holds `size` words. Returns false if none does, or if
// `lookups` are too few to pay for loading it.
template <typename Word, size_t kRegisters = 2, typename Use>
HWY_INLINE bool with_register_table(const void* words, size_t size, size_t lookups, Use use) {
  if (size * sizeof(Word) <= kRegisters * sizeof(__m512i) && lookups >= 8 * kRegisters) {
    use(RegisterTable<Word, kRegisters>(words, size));
    return true;
  }
  if constexpr (kRegisters < 16)
    return with_register_table<Word, 2 * kRegisters>(words, size, lookups, use);
  return false;
}

}  // namespace zebra::HWY_NAMESPACE
