#pragma once

#include <memory>
#include <string>

#include "python/binding/s3_call.h"
#include "zebra/storage.h"

namespace zebra::python {

// Null if there is no such object. One request brings its size and its end.
std::unique_ptr<ReadableFile> open_s3_file(std::shared_ptr<const Socket> service,
                                           const std::string& url);

}  // namespace zebra::python
