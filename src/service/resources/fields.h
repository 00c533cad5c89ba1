#pragma once

// From a resource as people write it to one as the metastore holds it.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "metastore/resource_store.h"
#include "service/resources/kind.h"
#include "service/resources/node.h"
#include "service/resources/resources.h"

namespace tarn::service {

/// A place where a document names another resource.
struct Mention {
  std::string kind;
  std::string name;
  /// Like "allow[0].groups[1]".
  std::string path;
  int line = 0;
};

/// An error with advice that helps only someone who has written the document as text.
class LayoutError : public Error {
 public:
  /// `advice` is a literal.
  LayoutError(const std::string& message, const char* advice)
      : Error(ErrorCode::kInvalidArgument, message), advice_(advice) {}

  const char* advice() const { return advice_; }

 private:
  const char* advice_;
};

/// Runs `action`, and puts "ORIGIN, line N: PATH: " in front of its error's message, without the
/// parts that are empty. Without an origin, the error is a `FieldError`, by default about `path`.
void At(std::string_view origin, int line, std::string_view path,
        const std::function<void()>& action);

/// Checks `root` field by field, and makes it the document and the secrets of `resource`. A secret
/// written as `{stored: true}` is kept from what `resource` had. Whether the resources that it
/// mentions exist is left to the caller.
std::vector<Mention> ReadFields(const Kind& kind, const Node& root, const ApplyOptions& options,
                                metastore::Resource& resource);

}  // namespace tarn::service
