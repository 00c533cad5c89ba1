#include "iceberg/update/view_commit.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/random.h"
#include "base/text.h"
#include "iceberg/evolution/versions.h"
#include "iceberg/metadata/shared_parsers.h"
#include "iceberg/update/request.h"
#include "iceberg/update/validation.h"
#include "iceberg/view/view_json.h"

namespace tarn::iceberg {
namespace {

using enum ErrorCode;

/// Throws if the version has one twice.
std::set<std::string> Dialects(const ViewVersion& version) {
  std::set<std::string> dialects;
  for (const SqlRepresentation& representation : version.query.representations) {
    const std::string dialect = AsciiLower(representation.dialect);
    if (!dialects.insert(dialect).second) {
      Fail(kInvalidArgument, "Invalid view version: Cannot add multiple queries for dialect {}",
           dialect);
    }
  }
  return dialects;
}

/// An engine that replaces a view must not take it from the others unawares.
void CheckKeepsDialects(const ViewMetadata& base, const ViewMetadata& next) {
  constexpr std::string_view kProperty = "replace.drop-dialect.allowed";
  const auto allowed = next.properties.find(kProperty);
  if (allowed != next.properties.end() && AsciiLower(allowed->second) == "true") return;
  const std::set<std::string> kept = Dialects(next.version());
  for (const SqlRepresentation& representation : base.version().query.representations) {
    if (!kept.contains(AsciiLower(representation.dialect))) {
      Fail(kInvalidArgument,
           "Cannot replace view due to loss of view dialects ({}=false): it would lose {}.",
           kProperty, representation.dialect);
    }
  }
}

/// Makes the updates of one commit.
struct ViewEditor {
  void AddSchema(Schema schema) {
    CheckSchema(schema, kNewestFormatVersion);
    last_schema = ReuseOrAdd(view.schemas, std::move(schema));
  }

  void AddVersion(ViewVersion version) {
    if (Value(version.schema_id) == kLastAdded) {
      if (!last_schema) Fail(kInvalidArgument, "Cannot use the last added schema: none was added.");
      version.schema_id = *last_schema;
    }
    const auto schema = std::ranges::find(view.schemas, version.schema_id, &Schema::id);
    if (schema == view.schemas.end()) {
      Fail(kInvalidArgument, "Cannot add version with unknown schema: {}",
           Value(version.schema_id));
    }
    if (Dialects(version).empty() && version.query.other_representations.empty()) {
      Fail(kInvalidArgument, "A view version needs at least one representation.");
    }
    version.id = std::max(version.id, ViewVersionId{1});
    for (const ViewVersion& known : view.versions) {
      if (known.schema_id == version.schema_id && known.query == version.query &&
          known.summary == version.summary) {
        last_version = known.id;
        return;
      }
      version.id = std::max(version.id, ViewVersionId{Value(known.id) + 1});
    }
    if (Value(version.id) == INT32_MAX) Fail(kInvalidArgument, "The version-id is too high.");
    last_version = version.id;
    if (!first_new_version) first_new_version = version.id;
    view.versions.push_back(std::move(version));
  }

  void SetCurrentVersion(ViewVersionId id) {
    if (Value(id) == kLastAdded) {
      if (!last_version)
        Fail(kInvalidArgument, "Cannot set the last added version: none was added.");
      id = *last_version;
    }
    if (std::ranges::count(view.versions, id, &ViewVersion::id) == 0) {
      Fail(kInvalidArgument, "Cannot set current version to unknown version: {}", Value(id));
    }
    view.current_version_id = id;
  }

  void LogCurrentVersion(int64_t now_millis) {
    const ViewVersion& current = view.version();
    const bool is_new = first_new_version && current.id >= *first_new_version;
    view.version_log.push_back({is_new ? current.timestamp_millis : now_millis, current.id});
  }

  ViewMetadata Finish() && {
    ExpireVersions(view, first_new_version);
    // A view's file is small, so make sure that it can be read.
    ReadPart("the resulting view", [&] { ParseViewMetadata(ToJson(view)); });
    return std::move(view);
  }

  ViewMetadata view;
  std::optional<SchemaId> last_schema;
  std::optional<ViewVersionId> last_version;
  std::optional<ViewVersionId> first_new_version;
};

using ViewUpdate = std::function<void(ViewEditor& editor)>;

/// Empty if `action` is unknown.
ViewUpdate ReadViewUpdate(const std::string& action, const Json& json) {
  if (action == "assign-uuid") {
    return [uuid = ReadUuid(json)](const ViewEditor& editor) {
      if (AsciiLower(uuid) != AsciiLower(editor.view.uuid)) {
        Fail(kInvalidArgument, "Cannot reassign the view's UUID, which is {}.", editor.view.uuid);
      }
    };
  }
  if (action == "upgrade-format-version") {
    if (const int version = Get<int>(json, "format-version"); version != kViewFormatVersion) {
      Fail(kInvalidArgument, "View format version {} is not supported.", version);
    }
    return [](const ViewEditor&) {};
  }
  if (action == "set-location") {
    return [location = ReadLocation(json)](ViewEditor& editor) { editor.view.location = location; };
  }
  if (action == "set-properties") {
    return [properties = ReadSetProperties(json)](ViewEditor& editor) {
      for (const auto& [key, value] : properties) editor.view.properties[key] = value;
    };
  }
  if (action == "remove-properties") {
    return [keys = ReadRemovedProperties(json)](ViewEditor& editor) {
      for (const std::string& key : keys) editor.view.properties.erase(key);
    };
  }
  if (action == "add-schema") {
    return [schema = ParseSchema(Member(json, "schema"))](ViewEditor& editor) {
      editor.AddSchema(schema);
    };
  }
  if (action == "add-view-version") {
    return [version = ParseViewVersion(Member(json, "view-version"))](ViewEditor& editor) {
      editor.AddVersion(version);
    };
  }
  if (action == "set-current-view-version") {
    return [id = Get<ViewVersionId>(json, "view-version-id")](ViewEditor& editor) {
      editor.SetCurrentVersion(id);
    };
  }
  return {};
}

}  // namespace

struct ViewCommit::Parts {
  std::vector<std::string> required_uuids;
  std::vector<ViewUpdate> updates;
};

ViewCommit ViewCommit::Parse(std::string_view request) {
  Parts parts;
  ReadPart("the commit", [&] {
    const Json json = ParseJson(request);
    Member(json, "updates");
    ReadEach(json, "requirements", "type", [&](const std::string& type, const Json& each) {
      if (type != "assert-view-uuid") return false;
      parts.required_uuids.push_back(Get<std::string>(each, "uuid"));
      return true;
    });
    ReadEach(json, "updates", "action", [&](const std::string& action, const Json& each) {
      return parts.updates.emplace_back(ReadViewUpdate(action, each)) != nullptr;
    });
  });
  ViewCommit commit;
  commit.parts_ = std::make_shared<const Parts>(std::move(parts));
  return commit;
}

std::optional<ViewMetadata> ViewCommit::ApplyTo(const ViewMetadata& base,
                                                int64_t now_millis) const {
  for (const std::string& uuid : parts_->required_uuids) {
    if (AsciiLower(uuid) != AsciiLower(base.uuid)) {
      Fail(kConflict, "Requirement failed: view UUID does not match: expected {} != {}", uuid,
           base.uuid);
    }
  }
  ViewEditor editor{.view = base};
  for (const ViewUpdate& update : parts_->updates) update(editor);
  if (editor.view == base) return std::nullopt;
  if (editor.view.current_version_id != base.current_version_id) {
    CheckKeepsDialects(base, editor.view);
    editor.LogCurrentVersion(now_millis);
  }
  return std::move(editor).Finish();
}

ViewMetadata NewViewFromRequest(std::string_view request, std::string location) {
  ViewEditor editor{.view = {.uuid = RandomUuid(), .location = std::move(location)}};
  ViewVersion version;
  ReadPart("the new view", [&] {
    const Json json = ParseJson(request);
    editor.AddSchema(ParseSchema(Member(json, "schema")));
    version = ParseViewVersion(Member(json, "view-version"));
    editor.view.properties = ParseProperties(json, "properties");
  });
  version.id = ViewVersionId{1};
  version.schema_id = SchemaId{kLastAdded};
  editor.AddVersion(version);
  editor.SetCurrentVersion(version.id);
  editor.LogCurrentVersion(version.timestamp_millis);
  return std::move(editor).Finish();
}

}  // namespace tarn::iceberg
