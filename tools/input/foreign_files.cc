#include "tools/input/foreign_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "tools/csv/dialect.h"
#include "tools/failure.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

using namespace std::string_view_literals;

constexpr size_t kBytesLookedAt = 512;

constexpr const char* kConvert =
    "zebra-convert FILE TABLE, of the Python package zebra-table, makes a table of it";
constexpr const char* kSaveAsCsv = "save it as CSV";
constexpr const char* kUnpack = "unpack it, or pipe it in as -";

struct Signature {
  std::string_view start;
  const char* what;
  const char* remedy;
  bool binary = true;  // Then a text that happens to start so, as ORCID does, is not meant.
  size_t offset = 0;
};

constexpr auto kSignatures = std::to_array<Signature>({
    {"PAR1", "a Parquet file", kConvert},
    {"ORC", "an ORC file", kConvert},
    {"ARROW1", "an Arrow file", kConvert},
    {"\xFF\xFF\xFF\xFF", "an Arrow stream", kConvert},
    {"FEA1", "a Feather file of version 1", "save it with pyarrow, then use zebra-convert"},
    {"Obj\x01", "an Avro file", "save it as CSV or JSON Lines"},
    {"ZBRD", "one file of a table", "zebra export reads the table's folder"},
    {"SQLite format 3", "an SQLite database", "pipe in what sqlite3 -csv -header prints"},
    {"DUCK", "a DuckDB database", "pipe in what duckdb -csv prints", true, 8},
    {"\xD0\xCF\x11\xE0", "an Excel workbook", kSaveAsCsv},
    {"PK\x03\x04", "a workbook or a zip archive", "save it as CSV, or unpack it"},
    {"ustar", "a tar archive", kUnpack, true, 257},
    {"BZh", "packed with bzip2", kUnpack},
    {"\xFD\x37zXZ", "packed with xz", kUnpack},
    {"\x04\x22\x4D\x18", "packed with LZ4", kUnpack},
    {"7z\xBC\xAF", "a 7-Zip archive", kUnpack},
    {"\xFF\xFE\0\0"sv, "UTF-32", "give --encoding utf-32"},
    {"\xFF\xFE", "UTF-16", "give --encoding utf-16", false},
    {"\xFE\xFF", "UTF-16", "give --encoding utf-16", false},
    {"%PDF-", "a PDF document", "ask for its data as CSV", false},
    {"<?xml ", "XML", kSaveAsCsv, false},
    {"<!DOCTYPE ", "a web page", "download the raw file", false},
    {"<!doctype ", "a web page", "download the raw file", false},
    {"<html", "a web page", "download the raw file", false},
    {"version https://git-lfs", "a Git LFS pointer", "git lfs pull fetches the file", false},
});

bool is_binary(char c) {
  return static_cast<unsigned char>(c) < ' ' && c != '\t' && !is_line_end(c);
}

}  // namespace

void refuse_other_paths(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  const char* problem = nullptr;
  if (fs::is_directory(fs::path(path) / "state", unknown)) {
    problem = "is a table; inputs come first and the new table last, and zebra merge copies tables";
  } else if (path != "-" && fs::is_directory(path, unknown)) {
    problem = "is a folder; name the files in it, as in FOLDER/*.csv";
  } else if (path.find("://") != std::string::npos && !fs::exists(path, unknown)) {
    problem = "is a URL; download it, or pipe it in as -";
  }
  if (problem != nullptr) throw InvalidArgument(fmt::format("{} {}", printable(path), problem));
}

void refuse_other_formats(const Input& input) {
  std::string start(kBytesLookedAt, '\0');
  start.resize(input.open()->read(start));
  const bool binary = std::ranges::any_of(start, is_binary);
  for (const Signature& signature : kSignatures) {
    if ((binary || !signature.binary) && start.size() > signature.offset &&
        std::string_view(start).substr(signature.offset).starts_with(signature.start)) {
      throw BadData(fmt::format("{} is {}; {}", input.name(), signature.what, signature.remedy));
    }
  }
}

}  // namespace zebra::cli
