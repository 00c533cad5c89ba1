#pragma once

// How Trino's headers spell their values.

#include <cstddef>
#include <string>
#include <string_view>

#include "gateway/http/message.h"

namespace tarn::gateway::trino {

/// The entries of all headers called `name`, each a list like "a=1, b=x+y", decoded. Fails with
/// `kInvalidArgument`, without quoting it, if one is malformed.
HttpFields ReadEntries(const HttpRequest& request, std::string_view name);

std::string FormEncode(std::string_view text);

/// A short form of `text` in ASCII, for a value that a client only sends back.
std::string Pack(std::string_view text);
bool IsPacked(std::string_view text);
/// Takes the result's size off `room`. Fails with `kLimitExceeded` if that is too small, and with
/// `kInvalidArgument` for what `Pack` did not give.
std::string Unpack(std::string_view packed, size_t& room);

}  // namespace tarn::gateway::trino
