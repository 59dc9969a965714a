#include "python/binding/binding.h"
#include "zebra/error.h"

namespace zebra::python {
namespace {

template <typename Exception>
void translate(const char* name) {
  nb::object type = nb::module_::import_("zebra_table._errors").attr(name);
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* python_type) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Exception& error) {
          PyErr_SetObject(static_cast<PyObject*>(python_type), to_message(error.what()).ptr());
        }
      },
      type.release().ptr());
}

}  // namespace

nb::str to_message(std::string_view text) {
  return nb::str(to_bytes(text).attr("decode")("utf-8", "backslashreplace"));
}

// The last one is tried first.
void translate_errors() {
  translate<Error>("Error");
  translate<InvalidArgument>("InvalidArgument");
  translate<InvalidState>("InvalidState");
  translate<TableClosed>("TableClosed");
  translate<Corruption>("Corruption");
  translate<IoError>("IoError");
  translate<UnsupportedFormat>("UnsupportedFormat");
  translate<MetaBlockAlreadyExists>("MetaBlockAlreadyExists");
  translate<MetaBlockDoesNotExist>("MetaBlockDoesNotExist");
}

}  // namespace zebra::python
