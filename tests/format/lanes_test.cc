#include <random>

#include "format/lanes/lane_reader.h"
#include "format/lanes/lane_writer.h"
#include "tests/support/every_target.h"

namespace zebra::test {
namespace {

using Values = std::vector<uint32_t>;

Buffer encode(const Values& values) {
  Buffer padded;
  padded.append(values.data(), values.size() * sizeof(uint32_t));
  Buffer lane;
  LaneWriter().write(padded.as<uint32_t>(), values.size(), lane);
  return lane;
}

Values decode(const Buffer& lane, const Selection& wanted) {
  ByteReader bytes(lane.bytes());
  Buffer out(wanted.rows * sizeof(uint32_t));
  read_lane(bytes, wanted, out.as<uint32_t>());
  EXPECT_TRUE(bytes.rest().empty());
  return {out.as<uint32_t>(), out.as<uint32_t>() + wanted.count};
}

// Values of `width` bits from anywhere in the range, with chances of sums, runs and outliers.
Values random_values(std::mt19937& random, unsigned width) {
  Values values(1 + random() % 3000);
  const uint32_t base = random();
  const bool sums = random() % 3 == 0;
  const uint32_t run = random() % 3 == 0 ? 1 + random() % 100 : 1;
  const uint32_t outliers = random() % 2 == 0 ? 0 : random() % (random() % 2 == 0 ? 100 : 600);
  uint32_t last = base;
  for (uint32_t& value : values) {
    if (random() % run == 0) last = (sums ? last : base) + (random() & low_bits(width));
    value = random() % 1000 < outliers ? last + (static_cast<int32_t>(random()) >> random() % 32)
                                       : last;
  }
  return values;
}

class Lanes : public EveryTarget {};

TEST_P(Lanes, GiveBackAllOrSomeOfTheirValues) {
  std::mt19937 random(1);
  for (unsigned round = 0; round < 33 * 30; ++round) {
    const Values values = random_values(random, round % 33);
    const Buffer lane = encode(values);
    ASSERT_EQ(decode(lane, Selection::all(values.size())), values) << "round " << round;

    Buffer bits = make_bits(values.size(), false);
    Values wanted;
    Values positions;
    for (size_t i = 0, gap = 1U << random() % 12; i < values.size(); i += 1 + random() % gap) {
      put_bit(bits.data(), i, true);
      wanted.push_back(values[i]);
      positions.push_back(i);
    }
    Selection some = Selection::of(bits.data(), values.size());
    ASSERT_EQ(decode(lane, some), wanted) << "round " << round;
    some.listed = positions.data();
    ASSERT_EQ(decode(lane, some), wanted) << "round " << round;
  }
}

TEST_P(Lanes, AreTheSameBytesOnEveryTarget) {
  std::mt19937 random(2);
  for (unsigned round = 0; round < 33 * 4; ++round) {
    const Values values = random_values(random, round % 33);
    use(GetParam());
    const Buffer here = encode(values);
    use(0);
    ASSERT_TRUE(std::ranges::equal(here.bytes(), encode(values).bytes())) << "round " << round;
  }
}

TEST_P(Lanes, TakeFewBitsForEachPattern) {
  std::mt19937 random(3);
  const auto bits_each = [](auto value_at) {
    Values values(1 << 16);
    for (uint32_t i = 0; i < values.size(); ++i) values[i] = value_at(i);
    return 8.0 * static_cast<double>(encode(values).size()) / static_cast<double>(values.size());
  };
  EXPECT_LT(bits_each([](uint32_t) { return 77; }), 0.1);
  EXPECT_LT(bits_each([](uint32_t i) { return 1000 * i; }), 0.2);
  EXPECT_LT(bits_each([&](uint32_t) { return 5000 + random() % 32; }), 5.1);
  EXPECT_LT(bits_each([&](uint32_t i) { return i % 100 == 0 ? random() : random() % 8; }), 3.7);
  EXPECT_LT(bits_each([&](uint32_t) { return random() % (random() % 3 == 0 ? 4096 : 8); }), 7.6);
  EXPECT_LT(bits_each([](uint32_t i) { return i / 16 * (i / 16) * 0x9E3779B9; }), 3);
}

INSTANTIATE_TEST_SUITE_P(On, Lanes, testing::ValuesIn(EveryTarget::all()), EveryTarget::name);

}  // namespace
}  // namespace zebra::test
