#include "service/resources/fields.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <utility>

#include "access/password.h"
#include "access/policy/pattern.h"
#include "base/error.h"
#include "base/field_error.h"
#include "base/text.h"
#include "service/resources/document.h"
#include "service/resources/scalars.h"
#include "storage/location.h"

namespace tarn::service {
namespace {

using Json = nlohmann::ordered_json;
using Shape = Node::Shape;

Json Member(const Json& object, const std::string& name) {
  return object.contains(name) ? object[name] : Json();
}

/// A slip like `{secretKey:abc}` or `{secretKey: a,b}` turns a secret into the name of a field.
bool IsSafeToQuote(const Node& entry) {
  return entry.shape != Shape::kNull && entry.key.size() <= 32 &&
         AsciiLower(entry.key).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") ==
             std::string::npos;
}

/// What `{stored: ...}` says, if that is the value.
std::optional<bool> KeepsStored(const Node& node) {
  const Node* keep = node.children.size() == 1 ? node.Find("stored") : nullptr;
  return keep != nullptr ? std::optional(ReadFlag(keep->text)) : std::nullopt;
}

void RefuseRelativePath(std::string_view text) {
  const storage::Location location = storage::ParseLocation(text);
  if (location.scheme != storage::Scheme::kFile || location.path.starts_with('/')) return;
  Fail(ErrorCode::kInvalidArgument,
       "A server takes no relative path. Write the absolute path on the server's machine.");
}

class FieldReader {
 public:
  FieldReader(const ApplyOptions& options, const std::map<std::string, Secret>& stored_secrets)
      : options_(options), origin_(options.origin), stored_secrets_(stored_secrets) {}

  std::map<std::string, Secret> TakeSecrets() { return std::move(secrets_); }
  std::vector<Mention> TakeMentions() { return std::move(mentions_); }

  /// `prefix` is empty for the document itself, and otherwise like "storage.".
  Json ReadObject(const std::vector<Field>& fields, const Node& node, const std::string& prefix,
                  const Json& stored) {
    // Known fields go first, since an unsupported type explains the fields that come with it.
    Json object = Json::object();
    for (const Field& field : fields) {
      const std::string path = prefix + field.name;
      const Node* entry = node.Find(field.name);
      const Node fallback{.shape = Shape::kText, .line = node.line, .text = field.default_value};
      if (entry == nullptr && !fallback.text.empty()) entry = &fallback;
      if (field.type == FieldType::kPassword) {
        ReadPassword(field, entry);
      } else if (entry != nullptr && field.is_list) {
        object[field.name] = ReadList(field, *entry, path, {object, stored});
      } else if (entry != nullptr) {
        object[field.name] =
            ReadValue(field, *entry, path, {object, stored}, Member(stored, field.name));
      }
    }
    std::vector<std::string> names = metastore::Names(fields);
    if (prefix.empty()) names.insert(names.begin(), {"kind", "name", "version"});
    std::set<std::string_view> seen;
    for (const Node& entry : node.children) {
      At(origin_, entry.line, "", [&] {
        if (std::ranges::find(names, entry.key) == names.end()) FailOnUnknown(entry, prefix, names);
        if (!seen.insert(entry.key).second) {
          Fail(ErrorCode::kInvalidArgument,
               "The field {}{} is given twice. Remove one, or put --- between two resources.",
               prefix, entry.key);
        }
      });
    }
    for (const Field& field : fields) {
      if (!field.required || object.contains(field.name)) continue;
      At(origin_, node.line, "", [&] {
        FailInField(prefix + field.name, ErrorCode::kInvalidArgument, "The field {}{} is missing.",
                    prefix, field.name);
      });
    }
    return object;
  }

 private:
  /// The object that holds a field: its fields before that one, and itself as it was stored.
  struct Holder {
    const Json& read;
    const Json& stored;
  };

  [[noreturn]] void FailOnUnknown(const Node& entry, const std::string& prefix,
                                  const std::vector<std::string>& names) const {
    std::string advice = DidYouMean(entry.key, names);
    if (advice.empty()) advice = " The fields here are " + Join(names, ", ") + ".";
    if (IsSafeToQuote(entry)) {
      FailInField(prefix + entry.key, ErrorCode::kInvalidArgument, "The field {}{} is unknown.{}",
                  prefix, entry.key, advice);
    }
    if (origin_.empty()) Fail(ErrorCode::kInvalidArgument, "A field is unknown.{}", advice);
    Fail(ErrorCode::kInvalidArgument,
         "This line has an unknown field, or lacks a space after a colon.{}", advice);
  }

  Json ReadList(const Field& field, const Node& node, const std::string& path, Holder holder) {
    At(origin_, node.line, path, [&] {
      if (node.shape != Shape::kList) {
        Fail(ErrorCode::kInvalidArgument, "The value must be a list, like [a, b].");
      }
      if (field.required && node.children.empty()) {
        Fail(ErrorCode::kInvalidArgument, "The list cannot be empty.");
      }
    });
    const Json stored = Member(holder.stored, field.name);
    const Json none;
    Json list = Json::array();
    for (size_t i = 0; i < node.children.size(); ++i) {
      list.push_back(ReadValue(field, node.children[i], fmt::format("{}[{}]", path, i), holder,
                               stored.is_array() && i < stored.size() ? stored[i] : none));
    }
    return list;
  }

  Json ReadValue(const Field& field, const Node& node, const std::string& path, Holder holder,
                 const Json& stored) {
    if (field.type == FieldType::kObject && node.shape == Shape::kMap) {
      return ReadObject(field.fields, node, path + ".", stored);
    }
    Json value;
    At(origin_, node.line, path, [&] { value = ReadScalar(field, node, path, holder); });
    return value;
  }

  Json ReadScalar(const Field& field, const Node& node, const std::string& path, Holder holder) {
    switch (field.type) {
      case FieldType::kObject:
        Fail(ErrorCode::kInvalidArgument, "The value must be fields{}: {}.",
             origin_.empty() ? "" : ", indented under it",
             Join(metastore::Names(field.fields), ", "));
      case FieldType::kFlag:
        return ReadFlag(node.text);
      case FieldType::kInteger:
        return ReadInteger(node.text, field.least, field.most);
      case FieldType::kTimestamp:
        return ReadTimestamp(node.text);
      case FieldType::kSecret:
      case FieldType::kPassword:
        secrets_[path] = KeepsStored(node).value_or(false) ? KeptSecret(field, path, holder)
                                                           : Secret(ReadText(field, node));
        return StoredMark();
      case FieldType::kText:
        break;
    }
    if (!field.verbatim_in_type.empty() && Member(holder.read, "type") == field.verbatim_in_type) {
      return ReadText({.name = field.name}, node);
    }
    std::string text = ReadText(field, node);
    if (field.refers_to.empty() || (field.is_pattern && access::HasWildcard(text))) return text;
    for (const std::string& built_in : field.built_in_names) {
      if (SameName(text, built_in)) return built_in;
    }
    mentions_.push_back({field.refers_to, text, path, node.line});
    return text;
  }

  /// `node` is null if the field is left out.
  void ReadPassword(const Field& field, const Node* node) {
    const auto stored = stored_secrets_.find(field.name);
    Secret hash = stored != stored_secrets_.end() ? stored->second : Secret();
    if (node != nullptr) {
      At(origin_, node->line, field.name, [&] { hash = NextHash(field, *node, hash); });
    }
    if (!hash.empty()) secrets_[field.name] = hash;
  }

  Secret NextHash(const Field& field, const Node& node, const Secret& stored) const {
    if (const std::optional<bool> keep = KeepsStored(node)) {
      if (*keep && stored.empty()) FailOnNothingStored();
      return *keep ? stored : Secret();
    }
    const Secret password(ReadText(field, node));
    access::CheckNewPassword(password.Reveal());
    const bool same = !stored.empty() && access::MatchesHash(password, stored);
    return same ? stored : access::HashPassword(password);
  }

  std::string ReadText(const Field& field, const Node& node) const {
    std::string text = node.shape == Shape::kMap ? Resolve(node).Reveal() : node.text;
    if (node.shape == Shape::kList) {
      Fail(ErrorCode::kInvalidArgument, "The value must be text, not a list.");
    }
    // YAML reads the word null as no value.
    if (node.shape == Shape::kNull && std::ranges::count(field.choices, "null") > 0) return "null";
    if (text.empty() && field.may_be_empty) {
      if (node.shape == Shape::kText) return text;
      Fail(ErrorCode::kInvalidArgument, "The value is missing. If it is to be empty, write \"\".");
    }
    if (text.empty()) {
      Fail(ErrorCode::kInvalidArgument, "The value is empty. Give one, or leave the field out.");
    }
    if (!field.choices.empty()) return ReadChoice(text, field.choices);
    if (field.is_location && !options_.relative_paths) RefuseRelativePath(text);
    if (field.normalise != nullptr) text = field.normalise(text);
    if (FindInvalidUtf8(text) != std::string::npos || text.find('\0') != std::string::npos) {
      Fail(ErrorCode::kInvalidArgument, "The value is not UTF-8 text.");
    }
    return text;
  }

  Secret Resolve(const Node& node) const {
    if (node.children.size() == 1 && node.children[0].shape == Shape::kText) {
      const References& references = options_.references;
      const Node& reference = node.children[0];
      if (reference.key == "env" && references.env) return references.env(reference.text);
      if (reference.key == "file" && references.file) return references.file(reference.text);
      if (reference.key == "env" || reference.key == "file") {
        Fail(ErrorCode::kInvalidArgument, "Only the command line reads {{{}: ...}}.",
             reference.key);
      }
      if (reference.key == "secret") {
        Fail(ErrorCode::kNotSupported,
             "{{secret: NAME}} is not supported. Use {{env: NAME}} or {{file: PATH}}.");
      }
    }
    Fail(ErrorCode::kInvalidArgument, "The value must be text, {{env: NAME}} or {{file: PATH}}.");
  }

  [[noreturn]] static void FailOnNothingStored() {
    Fail(ErrorCode::kInvalidArgument, "There is no stored secret to keep. Give its value.");
  }

  Secret KeptSecret(const Field& field, const std::string& path, Holder holder) const {
    const auto found = stored_secrets_.find(path);
    if (found == stored_secrets_.end()) FailOnNothingStored();
    for (const std::string& name : field.kept_with) {
      if (Member(holder.read, name) == Member(holder.stored, name)) continue;
      Fail(ErrorCode::kInvalidArgument,
           "The stored secret cannot be kept when {} changes. Give its value again.", name);
    }
    return found->second;
  }

  const ApplyOptions& options_;
  std::string_view origin_;
  const std::map<std::string, Secret>& stored_secrets_;
  std::map<std::string, Secret> secrets_;
  std::vector<Mention> mentions_;
};

}  // namespace

void At(std::string_view origin, int line, std::string_view path,
        const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    const std::string message = fmt::format("{}{}{}", path, path.empty() ? "" : ": ", error.what());
    if (origin.empty()) {
      const std::string_view field = FieldOfError(error);
      throw FieldError(error.code(), message, std::string(field.empty() ? path : field));
    }
    const auto* layout = dynamic_cast<const LayoutError*>(&error);
    if (layout != nullptr) {
      Fail(error.code(), "{}, line {}: {} {}", origin, line, message, layout->advice());
    }
    Fail(error.code(), "{}, line {}: {}", origin, line, message);
  }
}

std::vector<Mention> ReadFields(const Kind& kind, const Node& root, const ApplyOptions& options,
                                metastore::Resource& resource) {
  FieldReader reader(options, resource.secrets);
  resource.document = reader.ReadObject(kind.fields, root, "", StoredDocument(resource)).dump();
  resource.secrets = reader.TakeSecrets();
  return reader.TakeMentions();
}

}  // namespace tarn::service
