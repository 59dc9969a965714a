#include "format/language/lexer.h"
#include "zebra/scan.h"

namespace zebra {

std::vector<std::string> parse_projection(std::string_view text) {
  Lexer lexer("projection", text);
  std::vector<std::string> names;
  while (!lexer.at_end()) {
    names.push_back(lexer.expect_name("a column name, bare or in double quotes").text);
    if (!lexer.accept(","))
      lexer.expect_end("',' (a name with spaces or signs needs double quotes)");
  }
  return names;
}

}  // namespace zebra
