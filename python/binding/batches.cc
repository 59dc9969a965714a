#include <memory>
#include <optional>

#include "python/binding/binding.h"
#include "python/binding/capsule.h"
#include "python/binding/exclusive.h"
#include "zebra/reader.h"

namespace zebra::python {
namespace {

using Batches = Exclusive<BatchStream>;

nb::object next_array(Batches& self) {
  const Schema* schema = nullptr;
  std::optional<Batch> batch = self.use([&](BatchStream& stream) {
    schema = &stream.schema();
    return stream.next();
  });
  if (!batch) return nb::none();
  return make_capsule<ArrowArray>(
      [&](ArrowArray* out) { export_batch(*schema, std::move(*batch), out); });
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
