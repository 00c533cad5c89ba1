#pragma once

// PostgreSQL's settings that have one value for all connections.

#include <array>
#include <string_view>

namespace tarn::sql {

/// The version whose protocol and catalog clients are to expect.
constexpr std::string_view kPostgresVersion = "16.0";

struct PostgresSetting {
  std::string_view name;
  std::string_view value;
};

constexpr auto kFixedPostgresSettings =
    std::to_array<PostgresSetting>({{"default_transaction_isolation", "read committed"},
                                    {"integer_datetimes", "on"},
                                    {"max_identifier_length", "255"},
                                    {"max_index_keys", "32"},
                                    {"server_encoding", "UTF8"},
                                    {"server_version", kPostgresVersion},
                                    {"server_version_num", "160000"},
                                    {"standard_conforming_strings", "on"}});

}  // namespace tarn::sql
