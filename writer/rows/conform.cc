#include "writer/rows/conform.h"

#include <fmt/format.h>

#include <algorithm>

#include "format/column/text_column.h"
#include "format/schema/nested.h"
#include "writer/rows/column_filler.h"
#include "writer/rows/value_reader.h"
#include "zebra/error.h"

namespace zebra {
namespace {

constexpr int kDeepestOutline = 32;

bool is_number(const Type& type) { return type.id >= TypeId::Int8 && type.id <= TypeId::Decimal; }

bool is_list(const Type& type) { return type.id == TypeId::List || type.id == TypeId::FixedList; }

bool may_fit(const Type& from, const Type& to) {
  if (from.id == TypeId::Map && to.id == TypeId::Map) {
    return may_fit(map_key(from).type, map_key(to).type) &&
           may_fit(map_value(from).type, map_value(to).type);
  }
  if (from.id == TypeId::Record && to.id == TypeId::Record) {
    return std::ranges::equal(from.children, to.children, [](const Field& a, const Field& b) {
      return a.name == b.name && may_fit(a.type, b.type);
    });
  }
  if (is_list(from) && is_list(to)) return may_fit(from.children[0].type, to.children[0].type);
  return from == to || from.id == TypeId::Null || (is_number(from) && is_number(to)) ||
         (from.id == TypeId::String && to.id == TypeId::Bytes);
}

bool needs_converting(const Type& from, const Type& to) {
  return !same_values(from, to) && may_fit(from, to);
}

Column convert(const Type& from, const Column& source, const Field& to, bool round) {
  const ColumnFiller filler(to, round);
  Column column = filler.start(source.length);
  size_t row = 0;
  try {
    for (; row < source.length; ++row) filler.put(column, row, ValueReader().at(from, source, row));
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(fmt::format("row {} of the batch: {}", row + 1, error.what()));
  }
  filler.finish(column, source.length);
  return column;
}

// Appends all that decides whether a schema suits a table. Returns false if it nests too deeply.
bool append_outline(const ArrowSchema& schema, int depth, std::string& out) {
  if (depth > kDeepestOutline) return false;
  for (const char* text : {schema.format, schema.name})
    out.append(text != nullptr ? text : "") += '\0';
  out += static_cast<char>(schema.flags);
  for (const ArrowSchema* child :
       std::span(schema.children, static_cast<size_t>(schema.n_children))) {
    out += '(';
    if (!append_outline(*child, depth + 1, out)) return false;
  }
  out += schema.dictionary != nullptr ? '=' : ')';
  return schema.dictionary == nullptr || append_outline(*schema.dictionary, depth + 1, out);
}

}  // namespace

void Conformer::learn(const ArrowSchema& schema) {
  const Schema given = import_schema(schema);
  std::optional<Schema> accepted;
  for (size_t i = 0; i < std::min(given.fields.size(), table_.fields.size()); ++i) {
    if (!needs_converting(given.fields[i].type, table_.fields[i].type)) continue;
    if (!accepted) accepted = table_;
    accepted->fields[i] = {table_.fields[i].name, given.fields[i].type};
  }
  require_match(accepted ? *accepted : table_, given);
  before_converting_ = std::move(accepted);
}

ArrowBatch Conformer::conform(const ArrowSchema& schema, ArrowArray* array) {
  ArrowHandle<ArrowArray> owned(array);
  std::string outline;
  outline.reserve(outline_.size());
  const bool is_outlined = schema.release != nullptr && append_outline(schema, 0, outline);
  if (!is_outlined || outline != outline_) {
    learn(schema);
    outline_ = is_outlined ? std::move(outline) : "";
  }
  if (!before_converting_) return {table_, schema, owned.get()};

  const ArrowBatch source(*before_converting_, schema, owned.get());
  Batch batch{.num_rows = source.num_rows()};
  for (size_t i = 0; i < table_.fields.size(); ++i) {
    const Type& type = before_converting_->fields[i].type;
    Column column = plain_column(source, type, i, 0, batch.num_rows);
    if (!same_values(type, table_.fields[i].type)) {
      column = convert(type, column, table_.fields[i], round_);
    }
    batch.columns.push_back(std::move(column));
  }
  return {table_, std::move(batch)};
}

Column plain_column(const ArrowBatch& batch, const Type& type, size_t column, size_t first,
                    size_t count) {
  Column plain = empty_column(type);
  batch.append_to(plain, column, first, count);
  return plain;
}

}  // namespace zebra
