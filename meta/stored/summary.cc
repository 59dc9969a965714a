#include "meta/stored/summary.h"

#include "meta/stored/schema_codec.h"
#include "meta/syntax/sort_spec.h"
#include "zebra/error.h"

namespace zebra {
namespace {

Offset<stored::Piece> write_piece(Builder& builder, const Piece& piece) {
  const auto path = builder.CreateVector(piece.path);
  return stored::CreatePiece(builder, path, builder.CreateVectorOfStrings(piece.keys));
}

Offset<stored::Group> write_group(Builder& builder, const GroupDefinition& group) {
  Offset<stored::Access> access;
  if (group.access) {
    const auto user = builder.CreateString(group.access->user);
    const auto owning_group = builder.CreateString(group.access->group);
    access = stored::CreateAccess(builder, user, owning_group, group.access->mode);
  }
  const auto name = builder.CreateString(group.name);
  const auto pieces = write_each(builder, group.pieces, write_piece);
  const std::vector<uint32_t> columns(group.columns.begin(), group.columns.end());
  return stored::CreateGroup(builder, name, builder.CreateVector(columns),
                             static_cast<uint8_t>(group.codec), group.versions, access, pieces);
}

GroupDefinition read_group(const stored::Group& group) {
  if (group.codec() > static_cast<uint8_t>(Codec::Auto)) {
    throw UnsupportedFormat("a group has a codec that this version of Zebra does not know");
  }
  require((group.columns()->size() != 0 || group.pieces()->size() != 0) && group.versions() > 0,
          "a group can hold nothing");
  GroupDefinition result{group.name()->str(),
                         {group.columns()->begin(), group.columns()->end()},
                         static_cast<Codec>(group.codec()),
                         group.versions()};
  for (const stored::Piece* from : *group.pieces()) {
    Piece& piece = result.pieces.emplace_back(Piece{{from->path()->begin(), from->path()->end()}});
    for (const auto* key : *from->keys()) piece.keys.push_back(key->str());
  }
  if (const stored::Access* access = group.access()) {
    require(access->mode() <= 0777, "a group has an impossible mode");
    result.access = {access->user()->str(), access->group()->str(), access->mode()};
  }
  return result;
}

Offset<stored::Sort> write_sort(Builder& builder, const SortInfo& sort, const Schema& schema) {
  const auto position = [&](const std::string& name) {
    return static_cast<uint32_t>(schema.index_of(name));
  };
  std::vector<stored::SortColumn> columns;
  columns.reserve(sort.columns.size());
  for (const SortColumn& column : sort.columns) {
    columns.emplace_back(position(column.name), column.descending);
  }
  flatbuffers::Optional<uint32_t> version;
  if (!sort.version_column.empty()) version = position(sort.version_column);
  const auto comparator = builder.CreateString(sort.comparator);
  return stored::CreateSort(builder, builder.CreateVectorOfStructs(columns), comparator, version);
}

SortInfo read_sort(const stored::Sort& sort, const Schema& schema) {
  const auto field = [&](uint32_t position) -> const Field& {
    require(position < schema.fields.size(), "the table is sorted by a column that it lacks");
    require(!schema.fields[position].type.is_nested(), "the table is sorted by a nested column");
    return schema.fields[position];
  };
  SortInfo result{.comparator = sort.comparator()->str()};
  for (const stored::SortColumn* column : *sort.columns()) {
    require(!field(column->column()).type.is_nested(), "a sort column is not a scalar");
    result.columns.push_back({field(column->column()).name, column->descending()});
  }
  require(!result.columns.empty(), "the table is sorted by no column");
  if (const auto version = sort.version_column()) {
    require(is_version_type(field(*version).type), "the version column has the wrong type");
    result.version_column = field(*version).name;
  }
  return result;
}

}  // namespace

// Every step is its own statement, since equal definitions must give equal bytes on any compiler.
std::vector<uint8_t> encode_summary(const TableDefinition& definition, uint64_t num_rows,
                                    uint64_t num_parts) {
  Builder builder;
  const auto fields = write_fields(builder, definition.schema.fields);
  const auto metadata = write_metadata(builder, definition.schema.metadata);
  const auto groups = write_each(builder, definition.groups, write_group);
  Offset<stored::Sort> sort;
  if (definition.sort) sort = write_sort(builder, *definition.sort, definition.schema);
  const auto names = builder.CreateVectorOfStrings(definition.expected.names);
  const auto written = stored::CreateDefinition(builder, fields, metadata, groups, sort,
                                                definition.expected.count, names);
  return finished(builder, stored::CreateSummary(builder, written, num_rows, num_parts));
}

Summary decode_summary(Bytes bytes) {
  const auto& summary = verified_root<stored::Summary>(bytes);
  const stored::Definition& from = *summary.definition();
  TableDefinition definition{read_schema(*from.fields(), *from.metadata(), bytes.size())};
  for (const stored::Group* group : *from.groups()) definition.groups.push_back(read_group(*group));
  placement_of(definition);
  if (from.sort() != nullptr) definition.sort = read_sort(*from.sort(), definition.schema);
  definition.expected.count = from.expected_count();
  for (const auto* name : *from.expected_names()) definition.expected.names.push_back(name->str());
  return {std::move(definition), summary.num_rows(), summary.num_parts()};
}

}  // namespace zebra
