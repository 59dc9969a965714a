# Compiler settings shared by every target.

option(ZEBRA_WERROR "Treat compiler warnings as errors" OFF)
option(ZEBRA_AVX512 "Use AVX-512 where the processor has it" ON)
set(ZEBRA_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Stored floats are rebuilt by multiplication, which must round the same way on every machine.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
if(ZEBRA_WERROR)
  add_compile_options(-Werror)
endif()

# On x86, SIMD code is built for no SIMD at all, for AVX2, and for the AVX-512 of Ice Lake and Zen 4.
# Earlier AVX-512 lacks the byte shuffles and slows the clock. The kernels need registers of a size
# known when compiling, which rules out SVE and RVV.
set(unused_targets HWY_SSSE3 HWY_SSE4 HWY_AVX3 HWY_SVE HWY_SVE2 HWY_SVE_256 HWY_SVE2_128 HWY_RVV)
if(ZEBRA_AVX512)
  add_compile_definitions(HWY_WANT_AVX3_DL)
endif()
list(JOIN unused_targets | unused_targets)
add_compile_definitions("HWY_DISABLED_TARGETS=(${unused_targets})")
set(ZEBRA_KERNEL_OPTIONS -O3)

if(ZEBRA_SANITIZE)
  set(ZEBRA_KERNEL_OPTIONS "")
  set(CMAKE_CXX_FLAGS_RELEASE "-Og -g1")
  add_compile_options(-fsanitize=${ZEBRA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${ZEBRA_SANITIZE})
endif()
