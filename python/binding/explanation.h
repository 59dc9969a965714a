#pragma once

#include "python/binding/binding.h"
#include "zebra/explain.h"

namespace zebra::python {

nb::object to_dict(const Explanation& explanation);

}  // namespace zebra::python
