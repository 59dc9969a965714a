#include "meta/stored/schema_codec.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "format/schema/check.h"
#include "zebra/error.h"

namespace zebra {
namespace {

Offset<stored::Shape> write_shape(Builder& builder, const Field& field) {
  const Type& type = field.type;
  return stored::CreateShape(builder, static_cast<uint8_t>(type.id),
                             static_cast<uint8_t>(type.unit), type.precision, type.scale, type.size,
                             builder.CreateString(type.zone), field.nullable,
                             static_cast<uint32_t>(type.children.size()), type.keys_sorted);
}

// A field that has no name or children yet.
Field read_shape(const stored::Shape& shape) {
  if (shape.type() > static_cast<uint8_t>(TypeId::Map)) {
    throw UnsupportedFormat("a column has a type that this version of Zebra does not know");
  }
  require(shape.unit() <= static_cast<uint8_t>(TimeUnit::Nano), "a column has an unknown unit");
  Field field{.type = {static_cast<TypeId>(shape.type()),
                       static_cast<TimeUnit>(shape.unit()),
                       shape.precision(),
                       shape.scale(),
                       shape.size(),
                       shape.zone()->str(),
                       {},
                       shape.keys_sorted()},
              .nullable = shape.nullable()};
  require(field.type.is_nested() ? field.type.zone.empty()
                                 : shape.children() == 0 && is_valid(field.type),
          "a column has an impossible type");
  return field;
}

auto shape_key(const Field& field) {
  const Type& type = field.type;
  return std::tuple(type.id, type.unit, type.precision, type.scale, type.size,
                    std::string_view(type.zone), field.nullable, type.children.size(),
                    type.keys_sorted);
}

void list_with_children(const std::vector<Field>& fields, std::vector<const Field*>& out) {
  for (const Field& field : fields) {
    out.push_back(&field);
    list_with_children(field.type.children, out);
  }
}

// Gives each field that was listed so its children again.
class FieldTree {
 public:
  FieldTree(std::vector<Field> listed, const stored::Fields& source)
      : listed_(std::move(listed)), source_(source) {}

  std::vector<Field> columns() && {
    std::vector<Field> columns;
    while (next_ < listed_.size()) {
      columns.push_back(take(0));
      require(is_valid(columns.back().type), "a column has an impossible type");
    }
    return columns;
  }

 private:
  Field take(int depth) {
    // A map is two fields deep.
    require(next_ < listed_.size() && depth <= 2 * kMaxNesting, "a column has an impossible type");
    const uint32_t children =
        source_.shapes()->Get(source_.shape_indexes()->Get(next_))->children();
    Field field = std::move(listed_[next_++]);
    for (uint32_t i = 0; i < children; ++i) field.type.children.push_back(take(depth + 1));
    return field;
  }

  std::vector<Field> listed_;
  const stored::Fields& source_;
  uint32_t next_ = 0;
};

// A forged file could point at one long text again and again, so all of them must fit in `room`.
Metadata read_metadata(const StoredPairs& pairs, size_t& room) {
  Metadata metadata;
  for (const stored::Pair* pair : pairs) {
    const size_t size = sizeof(uint32_t) + pair->key()->size() + pair->value()->size();
    require(size <= room, "a schema's metadata is longer than its file");
    room -= size;
    metadata.emplace_back(pair->key()->str(), pair->value()->str());
  }
  return metadata;
}

std::vector<Field> read_fields(const stored::Fields& fields, size_t& room) {
  std::vector<Field> shapes;
  for (const stored::Shape* shape : *fields.shapes()) shapes.push_back(read_shape(*shape));

  const std::string_view names = fields.names()->string_view();
  const auto& name_ends = *fields.name_ends();
  const auto& shape_indexes = *fields.shape_indexes();
  require(name_ends.size() == shape_indexes.size(), "the columns' names and types do not pair up");
  std::vector<Field> result;
  result.reserve(name_ends.size());
  for (uint32_t i = 0, begin = 0; i < name_ends.size(); begin = name_ends[i++]) {
    require(begin <= name_ends[i] && name_ends[i] <= names.size(), "a column's name is misplaced");
    require(shape_indexes[i] < shapes.size(), "a column has no type");
    result.emplace_back(shapes[shape_indexes[i]]).name = names.substr(begin, name_ends[i] - begin);
  }
  for (const stored::FieldMetadata* metadata : *fields.metadata()) {
    require(metadata->field() < result.size(), "metadata belongs to no column");
    result[metadata->field()].metadata = read_metadata(*metadata->pairs(), room);
  }
  if (std::ranges::none_of(shapes, [](const Field& shape) { return shape.type.is_nested(); })) {
    return result;
  }
  return FieldTree(std::move(result), fields).columns();
}

}  // namespace

Offset<StoredPairs> write_metadata(Builder& builder, const Metadata& metadata) {
  return write_each(builder, metadata, [](Builder& out, const auto& pair) {
    const auto key = out.CreateString(pair.first);
    return stored::CreatePair(out, key, out.CreateString(pair.second));
  });
}

Offset<stored::Fields> write_fields(Builder& builder, const std::vector<Field>& fields) {
  std::vector<const Field*> listed;
  list_with_children(fields, listed);
  std::string names;
  std::vector<uint32_t> name_ends;
  std::vector<uint32_t> shape_indexes;
  std::vector<Offset<stored::Shape>> shapes;
  std::vector<Offset<stored::FieldMetadata>> metadata;
  std::map<decltype(shape_key(fields[0])), uint32_t> known_shapes;
  for (uint32_t i = 0; i < listed.size(); ++i) {
    const Field& field = *listed[i];
    names += field.name;
    name_ends.push_back(static_cast<uint32_t>(names.size()));
    const auto [shape, is_new] = known_shapes.try_emplace(shape_key(field), shapes.size());
    if (is_new) shapes.push_back(write_shape(builder, field));
    shape_indexes.push_back(shape->second);
    if (field.metadata.empty()) continue;
    metadata.push_back(
        stored::CreateFieldMetadata(builder, i, write_metadata(builder, field.metadata)));
  }
  const auto stored_names = builder.CreateString(names);
  const auto stored_ends = builder.CreateVector(name_ends);
  const auto stored_indexes = builder.CreateVector(shape_indexes);
  const auto stored_shapes = builder.CreateVector(shapes);
  return stored::CreateFields(builder, stored_names, stored_ends, stored_indexes, stored_shapes,
                              builder.CreateVector(metadata));
}

Schema read_schema(const stored::Fields& fields, const StoredPairs& metadata, size_t stored_size) {
  return {read_fields(fields, stored_size), read_metadata(metadata, stored_size)};
}

}  // namespace zebra
