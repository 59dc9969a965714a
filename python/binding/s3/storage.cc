#include "zebra/storage.h"

#include <fcntl.h>

#include <sstream>

#include "python/binding/binding.h"
#include "python/binding/s3/call.h"
#include "python/binding/s3/file.h"
#include "zebra/error.h"
#include "zebra/options.h"

namespace zebra::python {
namespace {

class Upload final : public WritableFile {
 public:
  Upload(const Socket& service, const std::string& url) : call_(service, S3Verb::Create, url) {
    call_.answer();
  }

  void append(std::span<const uint8_t> bytes) override {
    if (!bytes.empty()) call_.send(bytes);
  }

  void close() override {
    call_.send({});
    call_.answer();
  }

 private:
  S3Call call_;
};

// Takes absolute local paths too, since a union or a copy may have tables of both kinds.
class S3Storage final : public Storage {
 public:
  explicit S3Storage(std::shared_ptr<const Socket> service) : service_(std::move(service)) {}

  std::unique_ptr<ReadableFile> open(const std::string& path) override {
    return is_local(path) ? local_->open(path) : open_s3_file(service_, recent_, path);
  }

  std::optional<std::vector<std::string>> list(const std::string& folder) override {
    if (is_local(folder)) return local_->list(folder);
    S3Call call(*service_, S3Verb::List, folder);
    if (!call.answer()) return std::nullopt;
    std::istringstream listing(call.receive());
    std::vector<std::string> names;
    for (std::string name; std::getline(listing, name, '\0');) names.push_back(name);
    return names;
  }

  std::unique_ptr<WritableFile> create(const std::string& path,
                                       const FileOptions& options) override {
    if (is_local(path)) return local_->create(path, options);
    // A sort asks for a mode for its spills, but none holds what SECURE BY would have hidden.
    return std::make_unique<Upload>(*service_, path);
  }

  bool publish(const std::string& path, std::span<const uint8_t> bytes) override {
    if (is_local(path)) return local_->publish(path, bytes);
    return S3Call(*service_, S3Verb::Publish, path, bytes).answer();
  }

  void remove(const std::string& path) override {
    if (is_local(path)) return local_->remove(path);
    if (!path.ends_with('/')) S3Call(*service_, S3Verb::Remove, path).answer();
  }

  void sync(const std::string& folder) override {
    if (is_local(folder)) local_->sync(folder);
  }

  void check_access(const Access& /*access*/) override {
    throw InvalidArgument("S3 cannot give files an owner or a mode, as SECURE BY needs");
  }

 private:
  static bool is_local(const std::string& path) { return path.starts_with('/'); }

  std::shared_ptr<const Socket> service_;
  std::shared_ptr<RecentBlocks> recent_ = std::make_shared<RecentBlocks>();
  std::shared_ptr<Storage> local_ = local_storage();
};

void use_s3(Options& options, int service) {
  const int own = fcntl(service, F_DUPFD_CLOEXEC, 0);
  if (own < 0) throw IoError("cannot use S3: this process has too many open files");
  options.storage = std::make_shared<S3Storage>(std::make_shared<Socket>(own));
}

}  // namespace

void bind_s3(nb::module_& module) { module.def("use_s3", use_s3); }

}  // namespace zebra::python
