#include "service/resources/references.h"

#include <fmt/format.h>

#include "service/resources/fields.h"

namespace tarn::service {
namespace {

/// Goes by the fields, since an object's own may be named `file` too.
struct Visitor {
  void Object(const std::vector<Field>& fields, const Node& node, const std::string& prefix) const {
    for (const Field& field : fields) {
      const Node* entry = node.Find(field.name);
      if (entry == nullptr) continue;
      if (!field.is_list) {
        Value(field, *entry, prefix + field.name);
      } else if (entry->shape == Node::Shape::kList) {
        for (size_t i = 0; i < entry->children.size(); ++i) {
          Value(field, entry->children[i], fmt::format("{}{}[{}]", prefix, field.name, i));
        }
      }
    }
  }

  void Value(const Field& field, const Node& node, const std::string& path) const {
    if (field.type == FieldType::kObject) {
      Object(field.fields, node, path + ".");
      return;
    }
    const bool takes_text = field.type == FieldType::kText || field.type == FieldType::kSecret ||
                            field.type == FieldType::kPassword;
    if (!takes_text || node.children.size() != 1) return;
    const Node& reference = node.children[0];
    if (reference.shape != Node::Shape::kText) return;
    At(origin, node.line, path, [&] {
      if (reference.key == "env" && references.env) references.env(reference.text);
      if (reference.key == "file" && references.file) references.file(reference.text);
    });
  }

  std::string_view origin;
  const References& references;
};

}  // namespace

void VisitReferences(const std::string& text, std::string_view origin,
                     const References& references) {
  for (const Node& root : ReadDocuments(text, origin)) {
    const Node* name = root.Find("kind");
    const Kind* kind = name != nullptr ? FindKind(name->text) : nullptr;
    if (kind != nullptr) Visitor{origin, references}.Object(kind->fields, root, "");
  }
}

}  // namespace tarn::service
