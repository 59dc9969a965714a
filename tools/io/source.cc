#include "tools/io/source.h"

#include <fmt/core.h>
#include <iconv.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <new>
#include <utility>
#include <vector>

#include "tools/failure.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr size_t kStep = size_t{128} << 10;

// Drives a streaming converter.
class Converted : public Source {
 public:
  Converted(std::unique_ptr<Source> source, std::string name)
      : source_(std::move(source)), name_(std::move(name)) {}

  size_t read(std::span<char> out) final {
    size_t done = 0;
    while (done < out.size() && (!ready_.empty() || convert_more())) {
      const size_t count = std::min(ready_.size(), out.size() - done);
      std::memcpy(out.data() + done, ready_.data(), count);
      ready_ = ready_.subspan(count);
      done += count;
    }
    return done;
  }

 protected:
  // Shortens both spans by what it used. Returns whether the input may end here.
  virtual bool convert(std::span<char>& in, std::span<char>& out) = 0;

  // Writes what it has held back, once the input has ended.
  virtual void flush(std::span<char>& /*out*/) {}

  [[noreturn]] void fail(std::string_view problem, std::span<char> in) const {
    throw BadData(fmt::format("{}: {}, near byte {}", name_, problem, consumed_ - in.size()));
  }

 private:
  bool convert_more() {
    while (true) {
      std::span<char> out = output_;
      const size_t before = waiting_.size();
      const bool whole = convert(waiting_, out);
      ready_ = std::span(output_).first(kStep - out.size());
      if (!ready_.empty() || waiting_.size() != before) {
        may_end_ = whole;
        if (!ready_.empty()) return true;
        continue;
      }
      std::copy(waiting_.begin(), waiting_.end(), input_.begin());
      const size_t count = source_->read(std::span(input_).subspan(before));
      consumed_ += count;
      waiting_ = std::span(input_).first(before + count);
      if (count != 0) continue;
      if (!may_end_ || before != 0) fail("the file is cut short", {});
      flush(out);
      ready_ = std::span(output_).first(kStep - out.size());
      return !ready_.empty();
    }
  }

  std::unique_ptr<Source> source_;
  std::string name_;
  std::vector<char> input_ = std::vector<char>(kStep);
  std::vector<char> output_ = std::vector<char>(kStep);
  std::span<char> waiting_ = std::span(input_).first(0);
  std::span<char> ready_;
  uint64_t consumed_ = 0;
  bool may_end_ = true;
};

class Gzip : public Converted {
 public:
  Gzip(std::unique_ptr<Source> source, std::string name)
      : Converted(std::move(source), std::move(name)) {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() override { inflateEnd(&stream_); }

 private:
  bool convert(std::span<char>& in, std::span<char>& out) override {
    stream_.next_in = reinterpret_cast<Bytef*>(in.data());
    stream_.avail_in = static_cast<uInt>(in.size());
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = static_cast<uInt>(out.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    in = in.last(stream_.avail_in);
    out = out.last(stream_.avail_out);
    if (status == Z_STREAM_END) return inflateReset(&stream_) == Z_OK;  // More may follow.
    if (status != Z_OK && status != Z_BUF_ERROR) fail("the gzip data is damaged", in);
    return false;
  }

  z_stream stream_{};
};

class Zstd : public Converted {
 public:
  Zstd(std::unique_ptr<Source> source, std::string name)
      : Converted(std::move(source), std::move(name)) {
    if (stream_ == nullptr) throw std::bad_alloc();
  }
  ~Zstd() override { ZSTD_freeDStream(stream_); }

 private:
  bool convert(std::span<char>& in, std::span<char>& out) override {
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const size_t status = ZSTD_decompressStream(stream_, &to, &from);
    in = in.subspan(from.pos);
    out = out.subspan(to.pos);
    if (ZSTD_isError(status) != 0) fail(fmt::format("zstd: {}", ZSTD_getErrorName(status)), in);
    return status == 0;
  }

  ZSTD_DStream* stream_ = ZSTD_createDStream();
};

class Iconv : public Converted {
 public:
  Iconv(std::unique_ptr<Source> source, std::string name, const std::string& encoding)
      : Converted(std::move(source), std::move(name)),
        encoding_(encoding),
        converter_(iconv_open("UTF-8", encoding.c_str())) {
    if (reinterpret_cast<intptr_t>(converter_) == -1) {
      throw InvalidArgument(
          fmt::format("unknown encoding {}; iconv -l lists them", quoted_for_message(encoding)));
    }
  }
  ~Iconv() override { iconv_close(converter_); }

 private:
  bool convert(std::span<char>& in, std::span<char>& out) override {
    char* from = in.data();
    char* to = out.data();
    size_t from_left = in.size();
    size_t to_left = out.size();
    const size_t status = iconv(converter_, &from, &from_left, &to, &to_left);
    in = in.last(from_left);
    out = out.last(to_left);
    if (status == SIZE_MAX && errno == EILSEQ) fail("the text is not " + encoding_, in);
    return true;
  }

  // Hebrew and Vietnamese code pages wait to see whether an accent follows a letter.
  void flush(std::span<char>& out) override {
    char* to = out.data();
    size_t to_left = out.size();
    iconv(converter_, nullptr, nullptr, &to, &to_left);
    out = out.last(to_left);
  }

  std::string encoding_;
  iconv_t converter_;
};

}  // namespace

std::unique_ptr<Source> gunzipped(std::unique_ptr<Source> source, std::string name) {
  return std::make_unique<Gzip>(std::move(source), std::move(name));
}

std::unique_ptr<Source> unzstded(std::unique_ptr<Source> source, std::string name) {
  return std::make_unique<Zstd>(std::move(source), std::move(name));
}

std::unique_ptr<Source> as_utf8(std::unique_ptr<Source> source, std::string name,
                                const std::string& encoding) {
  return std::make_unique<Iconv>(std::move(source), std::move(name), encoding);
}

bool read_more(Source& source, Buffer& buffer, size_t size) {
  const size_t count = source.read({reinterpret_cast<char*>(buffer.extend(size)), size});
  buffer.resize(buffer.size() - size + count);
  return count == size;
}

}  // namespace zebra::cli
