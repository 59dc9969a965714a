#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "format/scan/row_range.h"
#include "zebra/error.h"
#include "zebra/verify.h"

namespace zebra {

inline RowSpan span_of(RowRange rows) { return {rows.begin, rows.end - 1}; }

// Runs `check`, and returns whether it threw nothing. If it did, that is a problem at `place()`.
template <typename Place, typename Check>
bool passes(Verification& found, const Place& place, const Check& check) {
  const auto record = [&](Health health, const Error& error) {
    found.health = std::max(found.health, health);
    found.problems.emplace_back(place()).message = error.what();
    return false;
  };
  try {
    check();
    return true;
  } catch (const Corruption& error) {
    return record(Health::Damaged, error);
  } catch (const UnsupportedFormat& error) {
    return record(Health::Unsupported, error);
  } catch (const IoError& error) {
    return record(Health::Unreadable, error);
  } catch (const InvalidState& error) {
    return record(Health::Unreadable, error);
  }
}

}  // namespace zebra
