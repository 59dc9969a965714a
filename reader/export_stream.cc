#include <cerrno>
#include <new>

#include "zebra/error.h"
#include "zebra/scan.h"

namespace zebra {
namespace {

struct ExportedStream {
  BatchStream batches;
  std::string error;
};

ExportedStream& state_of(ArrowArrayStream* stream) {
  return *static_cast<ExportedStream*>(stream->private_data);
}

// Runs `step`, and turns what it throws into the errno and message that the interface carries.
template <typename Step>
int guarded(ArrowArrayStream* stream, const Step& step) noexcept {
  ExportedStream& state = state_of(stream);
  try {
    step(state.batches);
    return 0;
  } catch (const std::bad_alloc&) {
    state.error = "out of memory";
    return ENOMEM;
  } catch (const std::exception& error) {
    state.error = error.what();
    return dynamic_cast<const InvalidArgument*>(&error) != nullptr ? EINVAL : EIO;
  }
}

int get_schema(ArrowArrayStream* stream, ArrowSchema* out) {
  return guarded(stream,
                 [out](const BatchStream& batches) { export_schema(batches.schema(), out); });
}

int get_next(ArrowArrayStream* stream, ArrowArray* out) {
  return guarded(stream, [out](BatchStream& batches) {
    *out = {};
    if (std::optional<Batch> batch = batches.next()) {
      export_batch(batches.schema(), std::move(*batch), out);
    }
  });
}

const char* get_last_error(ArrowArrayStream* stream) {
  const std::string& error = state_of(stream).error;
  return error.empty() ? nullptr : error.c_str();
}

void release(ArrowArrayStream* stream) {
  delete &state_of(stream);
  stream->release = nullptr;
}

}  // namespace

void export_stream(BatchStream stream, ArrowArrayStream* out) {
  *out = {get_schema, get_next, get_last_error, release, new ExportedStream{std::move(stream), ""}};
}

}  // namespace zebra
