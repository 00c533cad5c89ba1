#include "query/session_properties.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "base/time_zone.h"
#include "query/context.h"
#include "query/inspection_internal.h"
#include "query/name_pattern.h"
#include "sql/ast/statement.h"
#include "sql/runtime/value_text.h"

namespace tarn::query {
namespace {

void SetRecursionLimit(SessionState& state, std::string_view key, const std::string& value) {
  const char* const last = value.data() + value.size();
  int limit = 0;
  if (std::from_chars(value.data(), last, limit).ptr != last || limit < 1) {
    Fail(ErrorCode::kInvalidArgument, "{} is a whole number above 0, not {}.", key, value);
  }
  state.environment.recursion_limit = limit;
}

void SetTimeLimit(SessionState& state, std::string_view key, const std::string& value) {
  constexpr auto kUnitMillis = std::to_array<std::pair<std::string_view, double>>(
      {{"ms", 1}, {"s", 1000}, {"m", 60'000}, {"h", 3'600'000}, {"d", 86'400'000}});
  const char* const last = value.data() + value.size();
  double count = 0;
  const char* unit = std::from_chars(value.data(), last, count, std::chars_format::fixed).ptr;
  const auto* found = std::ranges::find(kUnitMillis, sql::runtime::TrimBlanks({unit, last}),
                                        &std::pair<std::string_view, double>::first);
  if (found == kUnitMillis.end() || !std::isfinite(count) || count <= 0) {
    Fail(ErrorCode::kInvalidArgument, "{} is a time such as '30s', '5m' or '1.5h', not {}.", key,
         value);
  }
  state.time_limit_seconds =
      static_cast<int64_t>(std::clamp(std::ceil(count * found->second / 1000), 1.0, 1e10));
}

void SetOverwriteMode(SessionState& state, std::string_view key, const std::string& value) {
  const std::string mode = AsciiLower(value);
  if (mode != "static" && mode != "dynamic") {
    Fail(ErrorCode::kInvalidArgument, "{} is static or dynamic, not {}.", key, value);
  }
  state.dynamic_overwrite = mode == "dynamic";
}

std::string StartingZone(const SessionState& state) {
  return state.local_time_zone.empty() ? "UTC" : state.local_time_zone;
}

constexpr auto kSessionProperties = std::to_array<SessionProperty>({
    {.name = "max_recursion_depth",
     .spark_name = "spark.sql.cteRecursionLevelLimit",
     .default_value = "10",
     .type = "integer",
     .description = "How many steps a recursive query may take",
     .get =
         [](const SessionState& state) {
           const auto limit = state.environment.recursion_limit;
           return limit ? std::to_string(*limit) : "";
         },
     .set = SetRecursionLimit,
     .reset = [](SessionState& state) { state.environment.recursion_limit.reset(); }},
    {.name = "query_max_run_time",
     .type = "varchar",
     .description = "The time limit of each statement on a server, up to the server's maximum",
     .get =
         [](const SessionState& state) {
           return state.time_limit_seconds ? fmt::format("{}s", *state.time_limit_seconds) : "";
         },
     .set = SetTimeLimit,
     .reset = [](SessionState& state) { state.time_limit_seconds.reset(); }},
    {.name = "spark.sql.sources.partitionOverwriteMode",
     .default_value = "static",
     .type = "varchar",
     .description = "If dynamic, INSERT OVERWRITE replaces only the partitions that it writes to",
     .get =
         [](const SessionState& state) {
           return std::string(state.dynamic_overwrite ? "dynamic" : "");
         },
     .set = SetOverwriteMode,
     .reset = [](SessionState& state) { state.dynamic_overwrite = false; }},
    {.name = "time_zone_id",
     .spark_name = "spark.sql.session.timeZone",
     .type = "varchar",
     .description = "The time zone, if it is not the one that the session started in",
     .get =
         [](const SessionState& state) {
           const std::string& zone = state.environment.time_zone;
           return zone == StartingZone(state) ? "" : zone;
         },
     .set =
         [](SessionState& state, std::string_view /*key*/, const std::string& value) {
           state.environment.time_zone = TimeZone::Get(value).name();
         },
     .reset = [](SessionState& state) { state.environment.time_zone = StartingZone(state); }},
});

}  // namespace

std::span<const SessionProperty> SessionProperties() { return kSessionProperties; }

const SessionProperty& FindSessionProperty(std::string_view name) {
  for (const SessionProperty& property : kSessionProperties) {
    if (SameName(name, property.name) || (!name.empty() && SameName(name, property.spark_name))) {
      return property;
    }
  }
  Fail(ErrorCode::kNotSupported, "The setting {} is not supported.", name);
}

Result Run(const Context& context, const sql::ast::SetOption& set) {
  return At(set.position, [&] {
    const SessionProperty& property = FindSessionProperty(set.key);
    if (set.reset) {
      property.reset(context.state);
      return Result();
    }
    property.set(context.state, set.key, set.value);
    return inspection::Strings({"key", "value"}, {{set.key, set.value}});
  });
}

Result ShowSession(const Context& context, const sql::ast::Show& show) {
  std::vector<engine::Row> rows;
  for (const SessionProperty& property : kSessionProperties) {
    if (show.pattern && !FitsPattern(property.name, *show.pattern, context.dialect.syntax))
      continue;
    const std::string value = property.get(context.state);
    const std::string default_value(property.default_value);
    rows.push_back({std::string(property.name), value.empty() ? default_value : value,
                    default_value, std::string(property.type), std::string(property.description)});
  }
  return inspection::Strings({"Name", "Value", "Default", "Type", "Description"}, rows);
}

}  // namespace tarn::query
