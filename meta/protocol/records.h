#pragma once

#include <optional>
#include <string>
#include <vector>

#include "meta/folder/file_names.h"
#include "meta/protocol/state.h"
#include "zebra/status.h"

namespace zebra {

// The generation that an attempt at `name` belongs to if it starts now.
uint32_t current_generation(const Table& table, RecordKind kind, const std::string& name);

// The record that has won that generation of the name, if any has.
std::optional<Record> find_winner(const Table& table, RecordKind kind, const std::string& name,
                                  uint32_t generation);

// The records that are committed and not dropped, in natural order of name. They are not known to
// be durable.
std::vector<Record> live_records(const Table& table, RecordKind kind);

// Commits an attempt whose files are durable. It may be repeated. Throws TableClosed if the table
// was closed with no record of that name.
CommitResult commit_record(const Table& table, RecordKind kind, const Record& record);

// What a manifest says of an attempt, in the terms of `commit_record`.
CommitResult verdict_of_manifest(const Table& table, const StateEntry& manifest, RecordKind kind,
                                 const Record& record);

// Whether `name` has a live record, which is then as sure to be in the table as one that was told
// that it is committed.
bool confirm_record(const Table& table, RecordKind kind, const std::string& name);

// Returns false if `name` has no live record. Throws TableClosed if it is too late.
bool drop_record(const Table& table, RecordKind kind, const std::string& name);

// One record for each inserter that took effect, in natural order of name.
std::vector<Record> committed_parts(Contents contents);

}  // namespace zebra
