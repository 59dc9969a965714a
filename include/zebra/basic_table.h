#pragma once

namespace zebra {

// A write-once columnar table, stored as a folder.
class BasicTable {
 public:
  BasicTable() = delete;

  class Writer;  // writer.h: many inserters, in any number of processes.
  class Loader;  // loader.h: one stream of rows, all or nothing.
  class Reader;  // reader.h
};

}  // namespace zebra
