#pragma once

#include <cstdint>

#include "zebra/batch.h"
#include "zebra/schema.h"

// The structs of Arrow's C data and C stream interfaces. Their layout and guards are fixed by that
// standard, so this header can stand beside Arrow's own.
extern "C" {

#ifndef ARROW_C_DATA_INTERFACE
#define ARROW_C_DATA_INTERFACE

#define ARROW_FLAG_DICTIONARY_ORDERED 1
#define ARROW_FLAG_NULLABLE 2
#define ARROW_FLAG_MAP_KEYS_SORTED 4

struct ArrowSchema {
  const char* format;
  const char* name;
  const char* metadata;
  int64_t flags;
  int64_t n_children;
  ArrowSchema** children;
  ArrowSchema* dictionary;
  void (*release)(ArrowSchema*);
  void* private_data;
};

struct ArrowArray {
  int64_t length;
  int64_t null_count;
  int64_t offset;
  int64_t n_buffers;
  int64_t n_children;
  const void** buffers;
  ArrowArray** children;
  ArrowArray* dictionary;
  void (*release)(ArrowArray*);
  void* private_data;
};

#endif

#ifndef ARROW_C_STREAM_INTERFACE
#define ARROW_C_STREAM_INTERFACE

struct ArrowArrayStream {
  int (*get_schema)(ArrowArrayStream*, ArrowSchema*);
  int (*get_next)(ArrowArrayStream*, ArrowArray*);
  const char* (*get_last_error)(ArrowArrayStream*);
  void (*release)(ArrowArrayStream*);
  void* private_data;
};

#endif
}

namespace zebra {

// Owns one of Arrow's C structs, and releases it unless it was moved on.
template <typename Struct>
class ArrowHandle {
 public:
  ArrowHandle() = default;
  // Takes over `source` and marks it released.
  explicit ArrowHandle(Struct* source) : struct_(*source) { source->release = nullptr; }
  ArrowHandle(ArrowHandle&& other) noexcept : ArrowHandle(other.get()) {}
  ArrowHandle& operator=(ArrowHandle&&) = delete;
  ~ArrowHandle() {
    if (struct_.release != nullptr) struct_.release(&struct_);
  }

  Struct* get() { return &struct_; }
  const Struct& operator*() const { return struct_; }
  const Struct* operator->() const { return &struct_; }

 private:
  Struct struct_{};
};

// The logical schema of a record batch. Offset width, views and dictionaries are only layouts and
// do not show in it. Throws InvalidArgument, naming the column, for a type that Zebra cannot keep.
Schema import_schema(const ArrowSchema& source);

// Fills `out`, which the caller must release, with a struct of the fields in their plain layouts.
void export_schema(const Schema& schema, ArrowSchema* out);

// Moves `batch` into `out`, which the caller must release. No value is copied.
void export_batch(const Schema& schema, Batch batch, ArrowArray* out);

}  // namespace zebra
