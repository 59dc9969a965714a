#include "tests/support/every_target.h"

#include <hwy/targets.h>

namespace zebra::test {

std::vector<int64_t> EveryTarget::all() { return hwy::SupportedAndGeneratedTargets(); }

std::string EveryTarget::name(const testing::TestParamInfo<int64_t>& target) {
  return hwy::TargetName(target.param);
}

void EveryTarget::use(int64_t target) { hwy::SetSupportedTargetsForTest(target); }

}  // namespace zebra::test
