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
# Earlier AVX-512 lacks the byte shuffles and slows the clock. The kernels know the size of each
# target's registers, so whatever else a Highway offers, SVE and RVV among it, stays off.
set(targets HWY_SCALAR HWY_EMU128 HWY_NEON HWY_AVX2)
if(ZEBRA_AVX512)
  list(APPEND targets HWY_AVX3_DL)
  add_compile_definitions(HWY_WANT_AVX3_DL)
endif()
list(JOIN targets | targets)
add_compile_definitions("HWY_DISABLED_TARGETS=(~(${targets}))")
set(ZEBRA_KERNEL_OPTIONS -O3)

if(ZEBRA_SANITIZE)
  set(ZEBRA_KERNEL_OPTIONS "")
  set(CMAKE_CXX_FLAGS_RELEASE "-Og -g1")
  add_compile_options(-fsanitize=${ZEBRA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${ZEBRA_SANITIZE})
endif()
