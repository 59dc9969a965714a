# The libraries that libzebra links. None of them shows in a public header.

find_package(Threads REQUIRED)
find_package(Boost REQUIRED COMPONENTS filesystem)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET snappy liblz4 libzstd libdeflate libxxhash)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
find_library(UNISTRING_LIBRARY unistring REQUIRED)

set(ZEBRA_LIBRARY_DEPENDENCIES
    Threads::Threads Boost::filesystem fmt::fmt PkgConfig::codecs PkgConfig::highway
    PkgConfig::pcre2 ${UNISTRING_LIBRARY} $<LINK_ONLY:simdjson::simdjson>)
