#pragma once

// A session's options: catalog, schema, dialect, time_zone and transactions.

#include <string_view>

#include "gateway/flight/call.h"

namespace tarn::gateway::flight {

bool IsSessionOption(std::string_view name);

/// The option `transactions`.
bool OffersTransactions(Call& call);

/// Applies the options in the call's headers, unless the session has had just these. A header is
/// the only way for the JDBC driver to give any option but the catalog.
void ApplyHeaderOptions(Call& call);

/// One that has no value goes back to its default.
arrow::flight::SetSessionOptionsResult SetOptions(
    Call& call, const arrow::flight::SetSessionOptionsRequest& request);
arrow::flight::GetSessionOptionsResult GetOptions(Call& call);

}  // namespace tarn::gateway::flight
