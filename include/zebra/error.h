#pragma once

#include <stdexcept>

namespace zebra {

// The base of everything that Zebra throws. `what()` names the cause and the place.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The caller passed something wrong: a schema, a condition, a value that does not fit.
class InvalidArgument : public Error {
 public:
  using Error::Error;
};

// The table is not in the state that the call needs: absent, still open, or already closed.
class InvalidState : public Error {
 public:
  using Error::Error;
};

// It is too late to write: the table is closed, and what the call offered is not in it.
class TableClosed : public InvalidState {
 public:
  using InvalidState::InvalidState;
};

// A file of a table is damaged, truncated, missing or not the one that the table names.
class Corruption : public Error {
 public:
  using Error::Error;
};

// The storage failed or refused. The table itself may be sound.
class IoError : public Error {
 public:
  using Error::Error;
};

// A sound file uses a format version, encoding or codec that this build does not know.
class UnsupportedFormat : public Error {
 public:
  using Error::Error;
};

class MetaBlockAlreadyExists : public Error {
 public:
  using Error::Error;
};

class MetaBlockDoesNotExist : public Error {
 public:
  using Error::Error;
};

}  // namespace zebra
