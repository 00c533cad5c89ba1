#pragma once

#include "access/gate.h"
#include "access/identities.h"
#include "engine/engine.h"

namespace tarn::query {

class Queries;
class Transactions;

/// What statements run on. All of it must outlive them and their results.
struct Backend {
  access::Authority authority;
  access::Identities& identities;
  metastore::Metastore& metastore;
  engine::Engine& engine;
  /// Null without a server. `Queries` sets both for its sessions.
  Queries* queries = nullptr;
  Transactions* transactions = nullptr;
};

}  // namespace tarn::query
