#pragma once

// The pieces that messages and binary values are made of.

#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <type_traits>

namespace tarn::gateway::postgres {

/// Binary dates and timestamps count from 2000-01-01.
constexpr int64_t kEpochDays = 10'957;

/// Overwrites the bytes at `out`, the most significant first.
template <typename Integer>
void StoreInteger(Integer value, char* out) {
  auto bits = static_cast<std::make_unsigned_t<Integer>>(value);
  for (size_t i = sizeof bits; i-- > 0; bits >>= 8) out[i] = static_cast<char>(bits & 0xff);
}

void AppendInt16(int value, std::string& out);
void AppendInt32(int64_t value, std::string& out);
void AppendInt64(int64_t value, std::string& out);
/// Up to its first zero byte, and then one.
void AppendString(std::string_view text, std::string& out);

/// What is appended to `out` while this lives is the body of one message. If an exception passes,
/// the whole message is taken back.
class Message {
 public:
  Message(char type, std::string& out);
  ~Message();
  Message(const Message&) = delete;
  Message& operator=(const Message&) = delete;

 private:
  std::string& out_;
  size_t start_;
  int exceptions_ = std::uncaught_exceptions();
};

void AppendEmptyMessage(char type, std::string& out);

/// Takes fields off the front of bytes, which must outlive it.
class Fields {
 public:
  /// A message that is malformed ends the connection, and a value only its statement.
  enum class Of { kMessage, kValue };

  explicit Fields(std::string_view bytes, Of of = Of::kMessage) : rest_(bytes), of_(of) {}

  std::string_view Bytes(size_t count);
  char Byte() { return Bytes(1)[0]; }
  int16_t Int16() { return static_cast<int16_t>(Unsigned(2)); }
  /// 16 bits without a sign.
  size_t Count() { return Unsigned(2); }
  int32_t Int32() { return static_cast<int32_t>(Unsigned(4)); }
  int64_t Int64() { return static_cast<int64_t>(Unsigned(8)); }
  /// Without the zero byte that ends it.
  std::string_view String();

  void RequireEnd() const;
  [[noreturn]] void Refuse(std::string_view reason) const;

 private:
  uint64_t Unsigned(size_t bytes);

  std::string_view rest_;
  Of of_;
};

}  // namespace tarn::gateway::postgres
