#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tarn::metastore {
class Metastore;
struct Resource;
}  // namespace tarn::metastore

namespace tarn::service {

class Platform;

enum class FieldType {
  kText,
  /// Stored encrypted, and shown as `{stored: true}`.
  kSecret,
  /// A secret of which only a hash is stored. Its owner may change it too, so it stays when it is
  /// left out, and `{stored: false}` removes it. Not for use within an object.
  kPassword,
  kFlag,
  kInteger,
  /// Stored like "2024-01-31T12:00:00.000000Z", which sorts as the times do.
  kTimestamp,
  kObject,
};

/// One field that a resource's document may have.
struct Field {
  std::string name;
  FieldType type = FieldType::kText;
  /// Makes it a list of values, each as described here.
  bool is_list = false;
  /// A list that is required cannot be empty either.
  bool required = false;
  /// Read as if it had been written, where the field is left out. Empty means none.
  std::string default_value;
  /// For text: the only values, taken in any case. Empty means any.
  std::vector<std::string> choices;
  /// For text: the kind of resource that it names. That one must exist, and cannot be deleted.
  std::string refers_to;
  /// Names that `refers_to` takes though no resource has them, such as "public".
  std::vector<std::string> built_in_names;
  /// For text with `refers_to`: a value with `*` or `?` names no resource.
  bool is_pattern = false;
  /// For text: whether it may be written as "". It still cannot be left without a value.
  bool may_be_empty = false;
  /// For text that may be a path, which only some callers may give as a relative one.
  bool is_location = false;
  /// For text, and may be empty: the resource's `type` with which it is stored as it is written.
  std::string verbatim_in_type;
  /// For text and secrets, and may be null: fails if the value is wrong, and gives the spelling to
  /// store. Its errors must not quote what might be a secret.
  std::string (*normalise)(std::string_view value) = nullptr;
  /// For a secret: the fields beside it that must be unchanged if it is to be kept as stored.
  std::vector<std::string> kept_with;
  /// For an integer.
  int64_t least = 0;
  int64_t most = INT64_MAX;
  /// For an object.
  std::vector<Field> fields;
};

/// All that sets one kind of resource apart. Reading, storing and printing are the same for all.
struct Kind {
  std::string name;
  /// Besides `kind`, `name` and `version`, in the order in which they are checked and printed.
  std::vector<Field> fields;
  // Each of these may be null.
  /// Fails if the fields do not fit together, or `stored`, which may be null, cannot become `next`.
  void (*check)(metastore::Metastore& metastore, const metastore::Resource& next,
                const metastore::Resource* stored) = nullptr;
  /// Fails if `stored` must stay.
  void (*check_delete)(const metastore::Resource& stored) = nullptr;
  /// Brings `since`, which is still as it was stored, in line with the document. Runs before
  /// `check`, and may fail as that does.
  void (*date_parts)(metastore::Resource& next) = nullptr;
  /// Fails if it does not fit the tables as they are now. Runs last.
  void (*check_tables)(Platform& platform, const metastore::Resource& next) = nullptr;
};

const Kind& CatalogKind();
const Kind& GroupKind();
const Kind& UserKind();
const Kind& DomainKind();
const Kind& BucketKind();
const Kind& AccessPolicyKind();
const Kind& MaskingPolicyKind();
const Kind& RowFilterPolicyKind();

std::span<const Kind* const> Kinds();

/// By its name in any case, or in the plural. `FindKind` gives null where `GetKind` fails.
const Kind* FindKind(std::string_view name);
const Kind& GetKind(std::string_view name);

}  // namespace tarn::service
