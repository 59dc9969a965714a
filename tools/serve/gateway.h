#pragma once

#include <memory>
#include <string>

#include "tools/serve/catalog.h"
#include "tools/serve/limits.h"
#include "tools/serve/open_scanners.h"

namespace zebra::thrift {
class HbaseIf;
}

namespace zebra::cli {

// What all connections share.
struct Gateway {
  Limits limits;
  Catalog catalog;
  OpenScanners scanners;
  std::string host;
  int port = 0;
};

// Answers the calls of one connection. Its scanners end with it.
std::shared_ptr<thrift::HbaseIf> make_calls(Gateway& gateway);

}  // namespace zebra::cli
