#include "python/binding/arrow_input.h"

#include <cerrno>
#include <system_error>

#include "python/binding/capsule.h"

namespace zebra::python {
namespace {

// Taking the GIL from a busy thread costs milliseconds, so not for every batch.
constexpr std::chrono::milliseconds kSignalInterval(100);

}  // namespace

ArrowInput::ArrowInput(const nb::capsule& capsule)
    : stream_(take_from_capsule<ArrowArrayStream>(capsule)) {}

ArrowHandle<ArrowSchema> ArrowInput::schema() {
  ArrowHandle<ArrowSchema> schema;
  check(stream_->get_schema(stream_.get(), schema.get()));
  return schema;
}

ArrowHandle<ArrowArray> ArrowInput::next() {
  ArrowHandle<ArrowArray> batch;
  check(stream_->get_next(stream_.get(), batch.get()));
  const auto now = std::chrono::steady_clock::now();
  if (batch->release == nullptr || now - signals_checked_ > kSignalInterval) {
    signals_checked_ = now;
    const HeldGil acquired;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  }
  return batch;
}

void ArrowInput::check(int code) {
  if (code == 0) return;
  const char* detail = stream_->get_last_error(stream_.get());
  const std::string message = "the input stream failed: " +
                              (detail == nullptr ? std::generic_category().message(code) : detail);
  if (code == EINVAL) throw InvalidArgument(message);
  throw IoError(message);
}

}  // namespace zebra::python
