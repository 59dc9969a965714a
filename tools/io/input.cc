#include "tools/io/input.h"

#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <utility>

#include "tools/io/file.h"

namespace zebra::cli {
namespace {

File nameless_file() {
  const std::filesystem::path folder = std::filesystem::temp_directory_path();
  std::string path = folder / "zebra-XXXXXX";
  File file = File::create_unique(path, "a copy of the piped input in " + folder.string());
  unlink(path.c_str());
  return file;
}

}  // namespace

class Input::Pipe {
 public:
  explicit Pipe(File pipe) : pipe_(std::move(pipe)) {}

  void stop_keeping() { keeps_ = false; }

  size_t read(std::span<char> out, uint64_t offset) {
    const size_t old = kept_.read(out, offset);
    if (old == out.size() || ended_) return old;
    const size_t fresh = pipe_.read(out.subspan(old));
    ended_ = old + fresh < out.size();  // A terminal would wait for more.
    if (keeps_) kept_.write({out.data() + old, fresh});
    return old + fresh;
  }

 private:
  File pipe_;
  File kept_ = nameless_file();
  bool keeps_ = true;
  bool ended_ = false;
};

namespace {

template <typename Readable>
class Cursor : public Source {
 public:
  Cursor(std::shared_ptr<Readable> readable, uint64_t offset, Progress& progress)
      : readable_(std::move(readable)), offset_(offset), progress_(progress) {}

  size_t read(std::span<char> out) override {
    const size_t count = readable_->read(out, offset_);
    offset_ += count;
    progress_.add(count);
    return count;
  }

 private:
  std::shared_ptr<Readable> readable_;
  uint64_t offset_;
  Progress& progress_;
};

}  // namespace

Input::Input(const std::string& path, std::string encoding, Progress& progress)
    : path_(path), encoding_(std::move(encoding)), progress_(&progress) {
  File file = File::open_to_read(path);
  name_ = file.name();
  struct stat status{};
  if (fstat(file.descriptor(), &status) == 0 && S_ISREG(status.st_mode)) {
    start_ = static_cast<uint64_t>(lseek(file.descriptor(), 0, SEEK_CUR));
    size_ = static_cast<uint64_t>(status.st_size) - start_;
  } else {
    pipe_ = std::make_shared<Pipe>(std::move(file));
  }
  std::string magic(4, '\0');
  open_raw()->read(magic);
  if (magic.starts_with("\x1F\x8B")) unpack_ = gunzipped;
  // pzstd starts with a frame to skip.
  if (magic == "\x28\xB5\x2F\xFD" || magic == "\x50\x2A\x4D\x18") unpack_ = unzstded;
}

std::unique_ptr<Source> Input::open_raw() const {
  if (pipe_) return std::make_unique<Cursor<Pipe>>(pipe_, 0, *progress_);
  return std::make_unique<Cursor<File>>(std::make_shared<File>(File::open_to_read(path_)), start_,
                                        *progress_);
}

std::unique_ptr<Source> Input::open() const {
  std::unique_ptr<Source> source = open_raw();
  if (unpack_) source = unpack_(std::move(source), name_);
  return encoding_.empty() ? std::move(source) : as_utf8(std::move(source), name_, encoding_);
}

std::unique_ptr<Source> Input::open_last() const {
  if (pipe_) pipe_->stop_keeping();
  return open();
}

}  // namespace zebra::cli
