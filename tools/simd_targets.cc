// Loading Highway's shared library calibrates a timer, which takes longer than most small jobs.
// The kernels need only these two functions of it, so with them here the linker leaves it out.

#include <hwy/targets.h>

#if HWY_ARCH_X86_64 && (HWY_TARGETS & ~(HWY_AVX2 | HWY_AVX3_DL | HWY_ENABLED_BASELINE)) == 0
namespace hwy {

int64_t SupportedTargets() {
  const bool has_avx2 = __builtin_cpu_supports("x86-64-v3") && __builtin_cpu_supports("aes") &&
                        __builtin_cpu_supports("pclmul");
  const bool has_avx512 =
      has_avx2 && __builtin_cpu_supports("x86-64-v4") && __builtin_cpu_supports("avx512vbmi") &&
      __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bitalg") &&
      __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("vpclmulqdq");
  return HWY_ENABLED_BASELINE | (has_avx2 ? HWY_AVX2 : 0) | (has_avx512 ? HWY_AVX3_DL : 0);
}

ChosenTarget& GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

}  // namespace hwy
#endif
