#include <algorithm>
#include <array>

#include "format/base/ordinal.h"
#include "format/column/rows.h"
#include "format/column/text_column.h"
#include "format/json/strings.h"
#include "format/schema/nested.h"
#include "zebra/error.h"
#include "zebra/json.h"

// Column by column: a nested value is joined from the texts of its children.

namespace zebra {
namespace {

// Some rows of a column on their way to JSON.
class JsonRows {
 public:
  JsonRows(const Column& column, size_t first, size_t count, bool terminal)
      : column_(column), first_(first), count_(count), terminal_(terminal) {}

  Column format(const Field& field, bool is_key = false) && {
    const Type& type = field.type;
    if (count_ == 0 || column_.null_count == column_.length) {
      each_row([](size_t) {});
    } else if (type.id == TypeId::Record) {
      records(type);
    } else if (type.is_nested()) {
      lists(type);
    } else if (holds_json(field) && !is_key) {
      json_texts();
    } else if (type.id == TypeId::String) {
      each_row([&](size_t row) { append_json_string(column_.text(row), terminal_, out_.values); });
    } else if (is_text(type)) {
      each_row([&](size_t row) {
        append_json_string(format_value(type, column_, row), terminal_, out_.values);
      });
    } else {
      short_values(type, is_key || (type.id >= TypeId::Date && type.id <= TypeId::Duration));
    }
    if (out_.values.size() > kMaxColumnText) {
      throw InvalidArgument("neighbouring values take more than 2 GiB as JSON");
    }
    return std::move(out_);
  }

 private:
  template <typename Write>
  void each_row(Write write, size_t first, size_t count) {
    uint32_t* ends = add_text_rows(out_, count);
    for (size_t row = first; row < first + count; ++row) {
      column_.is_null(row) ? out_.values.append("null", 4) : write(row);
      *ends++ = static_cast<uint32_t>(out_.values.size());
    }
  }

  template <typename Write>
  void each_row(Write write) {
    each_row(write, first_, count_);
  }

  // `text` must have the slack of a Buffer.
  void append(std::string_view text) {
    copy_with_slack(out_.values.extend(text.size()), text.data(), text.size());
  }

  void short_values(const Type& type, bool always_quoted) {
    std::array<ShortText, 128> texts;
    for (size_t first = first_; first < first_ + count_; first += texts.size()) {
      const size_t count = std::min(texts.size(), first_ + count_ - first);
      format_values(type, column_, first, {texts.data(), count});
      const auto write = [&](size_t row) {
        const std::string_view text(texts[row - first].chars.data(), texts[row - first].size);
        const bool quoted = always_quoted || (is_float(type) && text.back() > '9');  // nan, inf
        if (quoted) out_.values.push('"');
        append(text);
        if (quoted) out_.values.push('"');
      };
      each_row(write, first, count);
    }
  }

  // Nothing vouches for such a column's text, so what is not JSON stays a string.
  void json_texts() {
    JsonTokenizer tokenizer;
    each_row([&](size_t row) {
      try {
        const JsonToken* token = tokenizer.read(column_.text(row));
        append_tokens(token, terminal_, out_.values);
      } catch (const JsonError&) {
        append_json_string(column_.text(row), terminal_, out_.values);
      }
    });
  }

  void records(const Type& type) {
    Column keys = empty_column({});
    std::vector<Column> fields;
    for (size_t i = 0; i < type.children.size(); ++i) {
      keys.values.push(i == 0 ? '{' : ',');
      append_json_string(type.children[i].name, terminal_, keys.values);
      append_text(keys, ":");
      fields.push_back(
          JsonRows(column_.children[i], first_, count_, terminal_).format(type.children[i]));
    }
    each_row([&](size_t row) {
      for (size_t i = 0; i < fields.size(); ++i) {
        append(keys.text(i));
        append(fields[i].text(row - first_));
      }
      out_.values.push('}');
    });
  }

  void lists(const Type& type) {
    const size_t base = first_child_row(type, column_, first_);
    const size_t count = first_child_row(type, column_, first_ + count_) - base;
    const auto rows_of = [&](const Column& child) {
      return JsonRows(child, base, count, terminal_);
    };
    const bool is_map = type.id == TypeId::Map;
    const Column& child = column_.children[0];
    const Column keys = is_map ? rows_of(child.children[0]).format(map_key(type), true) : Column();
    const Column items = is_map ? rows_of(child.children[1]).format(map_value(type))
                                : rows_of(child).format(type.children[0]);
    each_row([&](size_t row) {
      const size_t first = first_child_row(type, column_, row) - base;
      const size_t end = first_child_row(type, column_, row + 1) - base;
      out_.values.push(is_map ? '{' : '[');
      for (size_t i = first; i < end; ++i) {
        if (i != first) out_.values.push(',');
        if (is_map) {
          append(keys.text(i));
          out_.values.push(':');
        }
        append(items.text(i));
      }
      out_.values.push(is_map ? '}' : ']');
    });
  }

  const Column& column_;
  size_t first_;
  size_t count_;
  bool terminal_;
  Column out_ = empty_column({});
};

}  // namespace

Column format_json(const Field& field, const Column& column, size_t first, size_t count,
                   bool terminal) {
  return JsonRows(column, first, count, terminal).format(field);
}

}  // namespace zebra
