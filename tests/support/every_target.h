#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

namespace zebra::test {

// Runs a test once with the kernels of each instruction set that this processor has, the portable
// ones included.
class EveryTarget : public testing::TestWithParam<int64_t> {
 public:
  static std::vector<int64_t> all();
  static std::string name(const testing::TestParamInfo<int64_t>& target);

 protected:
  // 0 means the best one.
  static void use(int64_t target);

  void SetUp() override { use(GetParam()); }
  void TearDown() override { use(0); }
};

}  // namespace zebra::test
