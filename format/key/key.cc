#include "zebra/key.h"

#include "zebra/error.h"

namespace zebra {

Key::Key(Row values) : values_(values.begin(), values.end()) {
  if (values.empty()) throw InvalidArgument("a key needs at least one value");
  std::shared_ptr<std::string> text;
  for (const Value& value : values_) {
    if (value.kind() != Value::Kind::Text) continue;
    if (!text) text = std::make_shared<std::string>();
    *text += value.text();
  }
  size_t start = 0;
  for (Value& value : values_) {
    if (value.kind() != Value::Kind::Text) continue;
    value = std::string_view(*text).substr(start, value.text().size());
    start += value.text().size();
  }
  text_ = std::move(text);
}

Key Key::from_bytes(std::string row_key) {
  Key key;
  key.text_ = std::make_shared<const std::string>(std::move(row_key));
  return key;
}

}  // namespace zebra
