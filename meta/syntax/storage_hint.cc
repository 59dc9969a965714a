#include "meta/syntax/storage_hint.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <unordered_set>

#include "format/language/lexer.h"
#include "format/schema/field_path.h"
#include "meta/syntax/secure_clause.h"
#include "zebra/text.h"

namespace zebra {
namespace {

bool is_bare_group_name(const Token& name) {
  const auto keywords = {"as", "by", "compress", "secure", "serialize", "versions"};
  return name.text.find_first_of(".#:") == std::string::npos &&
         std::ranges::none_of(keywords, [&](const char* keyword) { return name.is(keyword); });
}

bool is_empty(const GroupDefinition& group) {
  return group.columns.empty() && group.pieces.empty();
}

void add(Piece piece, GroupDefinition& group) {
  if (piece.path.size() == 1 && piece.keys.empty()) {
    group.columns.push_back(piece.path[0]);
  } else {
    group.pieces.push_back(std::move(piece));
  }
}

class HintParser {
 public:
  HintParser(std::string_view hint, const Schema& schema)
      : lexer_("storage hint", hint),
        schema_(schema),
        paths_(schema),
        placement_(schema.fields.size()) {}

  std::vector<GroupDefinition> parse() && {
    do {
      if (!lexer_.at_end() && !lexer_.peek().is(";")) parse_entry();
    } while (lexer_.accept(";"));
    lexer_.expect_end("';', COMPRESS BY, SERIALIZE BY, SECURE BY or VERSIONS");
    add_default_group();
    name_unnamed_groups();
    return std::move(groups_);
  }

 private:
  void parse_entry() {
    const Token start = lexer_.peek();
    GroupDefinition group;
    if (lexer_.accept("[") && !lexer_.accept("]")) {
      do {
        parse_member(group);
      } while (lexer_.accept(","));
      lexer_.expect("]");
    }
    if (lexer_.accept("as")) group.name = parse_group_name();
    parse_clauses(group);
    if (lexer_.peek().begin == start.begin) lexer_.fail_expected("a list such as [a, b], or AS");

    if (!is_empty(group)) {
      groups_.push_back(std::move(group));
    } else if (default_group_) {
      lexer_.fail(start, "only one entry may be for the columns that are not listed");
    } else {
      default_group_ = std::move(group);
    }
  }

  void parse_member(GroupDefinition& group) {
    const Token name = lexer_.expect_name("a column name");
    const FieldPath path = paths_.parse(lexer_, name);
    Piece piece = {path.positions};
    for (const Token& key : parse_map_keys(lexer_, path)) {
      place(path, key, &key.text);
      piece.keys.push_back(key.text);
    }
    if (piece.keys.empty()) place(path, path.token, nullptr);
    std::ranges::sort(piece.keys);
    add(std::move(piece), group);
  }

  void place(const FieldPath& path, const Token& at, const std::string* key) {
    const Placement::Outcome outcome = placement_.place(schema_.fields, path.positions, key,
                                                        static_cast<uint32_t>(groups_.size()));
    if (outcome == Placement::Outcome::Placed) return;
    lexer_.fail(at, outcome == Placement::Outcome::Twice
                        ? quoted_for_message(at.text) + " is placed twice"
                        : "a record cannot be placed both whole and by its fields");
  }

  std::string parse_group_name() {
    const Token name = lexer_.expect_name("a group name");
    if (name.text.empty()) lexer_.fail(name, "a group's name cannot be empty");
    if (valid_utf8_prefix(name.text) != name.text.size())
      lexer_.fail(name, "a group's name must be UTF-8");
    if (name.kind == TokenKind::Word && !is_bare_group_name(name)) {
      lexer_.fail(name, quoted_for_message(name.text) + " needs double quotes to name a group");
    }
    if (!names_.insert(name.text).second) {
      lexer_.fail(name, "there is already a group " + quoted_for_message(name.text));
    }
    return name.text;
  }

  void parse_clauses(GroupDefinition& group) {
    std::unordered_set<std::string_view> seen;
    const auto clause = [&](std::string_view keyword) {
      if (!lexer_.peek().is(keyword)) return false;
      const Token at = lexer_.next();
      if (!seen.insert(keyword).second) lexer_.fail(at, "this clause is given twice");
      if (keyword != "versions") lexer_.expect("by");
      return true;
    };
    while (true) {
      if (clause("compress")) {
        group.codec = parse_codec();
      } else if (clause("serialize")) {
        if (!lexer_.accept("pig") && !lexer_.accept("avro")) lexer_.fail_expected("pig or avro");
      } else if (clause("secure")) {
        group.access = parse_secure_clause(lexer_);
      } else if (clause("versions")) {
        group.versions = lexer_.expect_integer("a number of versions", 1, INT_MAX);
      } else {
        return;
      }
    }
  }

  Codec parse_codec() {
    if (lexer_.accept("lzo")) return Codec::Lz4;
    for (auto number = 0; number <= static_cast<int>(Codec::Auto); ++number) {
      const auto codec = static_cast<Codec>(number);
      if (lexer_.accept(codec_name(codec))) return codec;
    }
    lexer_.fail_expected("auto, none, snappy, lz4, zstd or gz");
  }

  void add_default_group() {
    GroupDefinition group = default_group_.value_or(GroupDefinition());
    for (Piece& piece : placement_.unplaced()) add(std::move(piece), group);
    if (!is_empty(group)) groups_.push_back(std::move(group));
  }

  void name_unnamed_groups() {
    const auto unnamed = std::ranges::count(groups_, "", &GroupDefinition::name);
    const size_t digits = std::to_string(unnamed).size();
    size_t next = 0;
    for (GroupDefinition& group : groups_) {
      if (!group.name.empty()) continue;
      do {
        group.name = fmt::format("CG{:0{}}", next++, digits);
      } while (names_.contains(group.name));
    }
  }

  Lexer lexer_;
  const Schema& schema_;
  PathParser paths_;
  Placement placement_;
  std::unordered_set<std::string> names_;
  std::vector<GroupDefinition> groups_;
  std::optional<GroupDefinition> default_group_;
};

}  // namespace

std::vector<GroupDefinition> parse_storage_hint(std::string_view hint, const Schema& schema) {
  return HintParser(hint, schema).parse();
}

}  // namespace zebra
