#include "catalog/hive/thrift_connection.h"

#include <fcntl.h>
#include <poll.h>
#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/transport/TBufferTransports.h>
#include <thrift/transport/TSocket.h>

#include <algorithm>
#include <charconv>
#include <mutex>

#include "base/error.h"

namespace tarn::catalog::hive {
namespace {

namespace wire = apache::thrift::protocol;
namespace transport = apache::thrift::transport;

constexpr int kDefaultThriftPort = 9083;
constexpr std::chrono::milliseconds kConnectTimeout{3000};
// What one reply may hold. A value takes far more memory than it does on the wire.
constexpr int32_t kMostMessageBytes = 128 << 20;
constexpr int32_t kMostReplyValues = 4'000'000;
constexpr int kMostReplyDepth = 32;

[[noreturn]] void FailOnThriftUri() {
  // It is not quoted, as it may hold a password.
  Fail(ErrorCode::kInvalidArgument,
       "The uri of a Hive Metastore is thrift://HOST:PORT, or several with commas between them.");
}

ThriftAddress ParseThriftUri(std::string_view uri) {
  constexpr std::string_view kScheme = "thrift://";
  while (uri.starts_with(' ')) uri.remove_prefix(1);
  while (uri.ends_with(' ') || uri.ends_with('/')) uri.remove_suffix(1);
  if (!uri.starts_with(kScheme)) FailOnThriftUri();
  uri.remove_prefix(kScheme.size());

  int port = kDefaultThriftPort;
  if (const size_t colon = uri.rfind(':'); colon != std::string_view::npos && !uri.ends_with(']')) {
    const std::string digits(uri.substr(colon + 1));
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
    if (error != std::errc() || *end != '\0' || port < 1 || port > 65535) FailOnThriftUri();
    uri = uri.substr(0, colon);
  }
  const bool bracketed = uri.starts_with('[') && uri.ends_with(']');
  if (bracketed) uri = uri.substr(1, uri.size() - 2);
  if (uri.empty() || uri.find_first_of(bracketed ? "/@?# []" : "/@?# []:") != std::string::npos) {
    FailOnThriftUri();
  }
  return {std::string(uri), port};
}

/// Bounds a whole reply in time and size, where a plain socket bounds only each read.
class BoundedSocket final : public transport::TSocket {
 public:
  using TSocket::TSocket;

  void StartCall(std::chrono::milliseconds timeout) {
    deadline_ = std::chrono::steady_clock::now() + timeout;
    received_ = 0;
  }

  uint32_t read(uint8_t* buffer, uint32_t length) override {
    pollfd readable{.fd = getSocketFD(), .events = POLLIN};
    do {
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(
          deadline_ - std::chrono::steady_clock::now());
      if (left.count() <= 0) throw ThriftFailure("it did not answer in time");
      if (::poll(&readable, 1, static_cast<int>(left.count())) <= 0) readable.revents = 0;
    } while (readable.revents == 0);

    const uint32_t count = TSocket::read(buffer, length);
    if (count == 0) {
      throw ThriftFailure(
          "it closed the connection, as it also does if it requires Kerberos, TLS or HTTP");
    }
    received_ += count;
    if (received_ > kMostMessageBytes) throw ThriftFailure("its reply is too large");
    return count;
  }

 private:
  std::chrono::steady_clock::time_point deadline_;
  int64_t received_ = 0;
};

}  // namespace

std::vector<ThriftAddress> ParseThriftUris(std::string_view uris) {
  std::vector<ThriftAddress> addresses;
  for (size_t start = 0; start <= uris.size();) {
    const size_t end = std::min(uris.find(',', start), uris.size());
    addresses.push_back(ParseThriftUri(uris.substr(start, end - start)));
    start = end + 1;
  }
  return addresses;
}

class ThriftConnection::Wire {
 public:
  Wire(const ThriftAddress& address, std::chrono::milliseconds timeout)
      : timeout_(timeout),
        socket_(std::make_shared<BoundedSocket>(address.host, address.port)),
        buffer_(std::make_shared<transport::TBufferedTransport>(socket_, 64 << 10, 64 << 10)),
        protocol_(buffer_, kMostMessageBytes, kMostReplyValues, /*strict_read=*/true,
                  /*strict_write=*/true) {
    socket_->setConnTimeout(static_cast<int>(std::min(timeout, kConnectTimeout).count()));
    socket_->setSendTimeout(static_cast<int>(timeout.count()));
    socket_->open();
    ::fcntl(socket_->getSocketFD(), F_SETFD, FD_CLOEXEC);
  }

  ThriftValue Call(const std::string& method, const ThriftValue& arguments) {
    socket_->StartCall(timeout_);
    protocol_.writeMessageBegin(method, wire::T_CALL, ++sequence_);
    Write(arguments);
    buffer_->flush();

    std::string name;
    wire::TMessageType kind = wire::T_EXCEPTION;
    int32_t sequence = 0;
    protocol_.readMessageBegin(name, kind, sequence);
    if (sequence != sequence_ || (kind != wire::T_REPLY && kind != wire::T_EXCEPTION)) {
      throw wire::TProtocolException(wire::TProtocolException::INVALID_DATA);
    }
    values_ = 0;
    ThriftValue reply = Read(wire::T_STRUCT, 0);
    if (kind == wire::T_EXCEPTION) return ThriftValue::Struct({{kUndeclared, reply}});
    return reply;
  }

  bool IsOpen() const {
    pollfd readable{.fd = socket_->getSocketFD(), .events = POLLIN};
    return ::poll(&readable, 1, 0) == 0;
  }

 private:
  static wire::TType ToWire(ThriftType type) { return static_cast<wire::TType>(type); }

  void Write(const ThriftValue& value) {
    const auto count = static_cast<uint32_t>(value.items.size());
    switch (value.type) {
      case ThriftType::kAbsent:
        break;
      case ThriftType::kBool:
      case ThriftType::kByte:
        protocol_.writeByte(static_cast<int8_t>(value.number));
        break;
      case ThriftType::kI16:
        protocol_.writeI16(static_cast<int16_t>(value.number));
        break;
      case ThriftType::kI32:
        protocol_.writeI32(static_cast<int32_t>(value.number));
        break;
      case ThriftType::kI64:
      case ThriftType::kDouble:
        protocol_.writeI64(value.number);
        break;
      case ThriftType::kString:
        protocol_.writeBinary(value.text);
        break;
      case ThriftType::kStruct:
        for (const ThriftValue& field : value.items) {
          if (!field) continue;
          protocol_.writeFieldBegin("", ToWire(field.type), field.id);
          Write(field);
        }
        protocol_.writeFieldStop();
        break;
      case ThriftType::kMap:
        protocol_.writeMapBegin(ToWire(value.key_type), ToWire(value.item_type), count / 2);
        for (const ThriftValue& item : value.items) Write(item);
        break;
      case ThriftType::kSet:
      case ThriftType::kList:
        protocol_.writeListBegin(ToWire(value.item_type), count);
        for (const ThriftValue& item : value.items) Write(item);
        break;
    }
  }

  template <typename Integer>
  int64_t ReadNumber(uint32_t (wire::TBinaryProtocol::*read)(Integer&)) {
    Integer number = 0;
    (protocol_.*read)(number);
    return number;
  }

  ThriftValue Read(wire::TType type, int depth) {
    if (++values_ > kMostReplyValues || depth > kMostReplyDepth) {
      throw wire::TProtocolException(wire::TProtocolException::SIZE_LIMIT);
    }
    ThriftValue value{.type = static_cast<ThriftType>(type)};
    wire::TType key{};
    wire::TType item{};
    uint32_t count = 0;
    switch (type) {
      case wire::T_BOOL:
      case wire::T_BYTE:
        value.number = ReadNumber(&wire::TBinaryProtocol::readByte);
        break;
      case wire::T_I16:
        value.number = ReadNumber(&wire::TBinaryProtocol::readI16);
        break;
      case wire::T_I32:
        value.number = ReadNumber(&wire::TBinaryProtocol::readI32);
        break;
      case wire::T_I64:
      case wire::T_DOUBLE:
        value.number = ReadNumber(&wire::TBinaryProtocol::readI64);
        break;
      case wire::T_STRING:
        protocol_.readBinary(value.text);
        break;
      case wire::T_STRUCT:
        while (true) {
          std::string name;
          int16_t id = 0;
          protocol_.readFieldBegin(name, item, id);
          if (item == wire::T_STOP) break;
          value.items.push_back(Read(item, depth + 1));
          value.items.back().id = id;
        }
        break;
      case wire::T_MAP:
        protocol_.readMapBegin(key, item, count);
        for (; count > 0; --count) {
          value.items.push_back(Read(key, depth + 1));
          value.items.push_back(Read(item, depth + 1));
        }
        break;
      case wire::T_SET:
      case wire::T_LIST:
        protocol_.readListBegin(item, count);
        for (; count > 0; --count) value.items.push_back(Read(item, depth + 1));
        break;
      default:
        throw wire::TProtocolException(wire::TProtocolException::INVALID_DATA);
    }
    value.key_type = static_cast<ThriftType>(key);
    value.item_type = static_cast<ThriftType>(item);
    return value;
  }

  std::chrono::milliseconds timeout_;
  std::shared_ptr<BoundedSocket> socket_;
  std::shared_ptr<transport::TTransport> buffer_;
  wire::TBinaryProtocol protocol_;
  int32_t sequence_ = 0;
  /// Of the reply being read.
  int32_t values_ = 0;
};

ThriftConnection::ThriftConnection(const ThriftAddress& address,
                                   std::chrono::milliseconds timeout) {
  // The library prints what it also throws.
  static std::once_flag silenced;
  std::call_once(silenced,
                 [] { apache::thrift::GlobalOutput.setOutputFunction([](const char*) {}); });
  try {
    wire_ = std::make_unique<Wire>(address, timeout);
  } catch (const apache::thrift::TException& failure) {
    throw ThriftFailure(failure.what());
  }
}

ThriftConnection::~ThriftConnection() = default;

ThriftValue ThriftConnection::Call(const std::string& method, const ThriftValue& arguments) {
  try {
    return wire_->Call(method, arguments);
  } catch (const wire::TProtocolException& failure) {
    throw ThriftFailure(failure.getType() == wire::TProtocolException::SIZE_LIMIT
                            ? "its reply is too large"
                            : "its reply is not in Thrift's binary protocol");
  } catch (const apache::thrift::TException& failure) {
    throw ThriftFailure(failure.what());
  }
}

bool ThriftConnection::IsOpen() const { return wire_->IsOpen(); }

}  // namespace tarn::catalog::hive
