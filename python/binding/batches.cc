#include <memory>
#include <optional>

#include "python/binding/binding.h"
#include "python/binding/capsule.h"
#include "python/binding/exclusive.h"
#include "zebra/arrow_layout.h"
#include "zebra/reader.h"

namespace zebra::python {
namespace {

using Batches = Exclusive<BatchStream>;

nb::object next_array(Batches& self, const ArrowLayout& layout) {
  bool has_ended = true;
  nb::capsule array = make_capsule<ArrowArray>([&](ArrowArray* out) {
    self.use([&](BatchStream& stream) {
      std::optional<Batch> batch = stream.next();
      has_ended = !batch;
      if (batch) export_batch(stream.schema(), layout, std::move(*batch), out);
    });
  });
  if (has_ended) return nb::none();
  return array;
}

}  // namespace

void bind_batches(nb::module_& module) {
  nb::class_<Batches>(module, "Batches")
      .def("__init__",
           [](Batches* self, const BasicTable::Reader& reader, const Scan& scan) {
             new (self) Batches(without_gil([&] { return reader.read(scan); }));
           })
      .def("next_array", next_array);
}

}  // namespace zebra::python
