#include "gateway/postgres/wire.h"

#include <array>

#include "gateway/postgres/errors.h"

namespace tarn::gateway::postgres {
namespace {

template <typename Integer>
void AppendInteger(Integer value, std::string& out) {
  std::array<char, sizeof value> bytes{};
  StoreInteger(value, bytes.data());
  out.append(bytes.data(), bytes.size());
}

}  // namespace

void AppendInt16(int value, std::string& out) { AppendInteger(static_cast<uint16_t>(value), out); }

void AppendInt32(int64_t value, std::string& out) {
  AppendInteger(static_cast<uint32_t>(value), out);
}

void AppendInt64(int64_t value, std::string& out) { AppendInteger(value, out); }

void AppendString(std::string_view text, std::string& out) {
  out += text.substr(0, text.find('\0'));
  out += '\0';
}

Message::Message(char type, std::string& out) : out_(out), start_(out.size()) {
  out.append(5, type);
}

Message::~Message() {
  if (std::uncaught_exceptions() > exceptions_) {
    out_.resize(start_);
  } else {
    StoreInteger(static_cast<uint32_t>(out_.size() - start_ - 1), &out_[start_ + 1]);
  }
}

void AppendEmptyMessage(char type, std::string& out) { const Message message(type, out); }

std::string_view Fields::Bytes(size_t count) {
  if (count > rest_.size()) Refuse("it ends too early");
  const std::string_view bytes = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return bytes;
}

std::string_view Fields::String() {
  const std::string_view text = Bytes(rest_.find('\0'));
  rest_.remove_prefix(1);
  return text;
}

void Fields::RequireEnd() const {
  if (!rest_.empty()) Refuse("it has bytes beyond its end");
}

void Fields::Refuse(std::string_view reason) const {
  if (of_ == Of::kValue) {
    throw StateError(sqlstate::kBadBinary, fmt::format("A binary value is malformed: {}.", reason));
  }
  throw FatalError(sqlstate::kProtocolViolation,
                   fmt::format("A message is malformed: {}.", reason));
}

uint64_t Fields::Unsigned(size_t bytes) {
  uint64_t value = 0;
  for (const char byte : Bytes(bytes)) value = (value << 8) | static_cast<uint8_t>(byte);
  return value;
}

}  // namespace tarn::gateway::postgres
