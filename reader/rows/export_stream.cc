#include <cerrno>
#include <new>

#include "zebra/arrow_layout.h"
#include "zebra/error.h"

namespace zebra {
namespace {

struct ExportedStream {
  BatchStream batches;
  ArrowLayout layout;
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
    step(state.batches, state.layout);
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
  return guarded(stream, [out](const BatchStream& batches, const ArrowLayout& layout) {
    export_schema(batches.schema(), layout, out);
  });
}

int get_next(ArrowArrayStream* stream, ArrowArray* out) {
  return guarded(stream, [out](BatchStream& batches, const ArrowLayout& layout) {
    *out = {};
    if (std::optional<Batch> batch = batches.next()) {
      export_batch(batches.schema(), layout, std::move(*batch), out);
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

void export_stream(BatchStream stream, const ArrowLayout& layout, ArrowArrayStream* out) {
  *out = {get_schema, get_next, get_last_error, release,
          new ExportedStream{std::move(stream), layout, ""}};
}

void export_stream(BatchStream stream, ArrowArrayStream* out) {
  export_stream(std::move(stream), {}, out);
}

}  // namespace zebra
