#include "gateway/http/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <ctime>
#include <filesystem>

#include "base/clock.h"
#include "base/resident_bytes.h"

namespace tarn::gateway {
namespace {

double CpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double OpenFiles() {
  std::error_code ignored;
  return static_cast<double>(
      std::distance(std::filesystem::directory_iterator("/proc/self/fd", ignored), {}));
}

Metrics::Reading Single(std::string name, std::string help, std::function<double()> read) {
  const bool is_counter = name.ends_with("_total");
  return {
      .name = std::move(name),
      .help = std::move(help),
      .is_counter = is_counter,
      .read = [read = std::move(read)] { return std::vector{std::pair(std::string(), read())}; }};
}

prometheus::MetricFamily Collect(const Metrics::Reading& reading) {
  using enum prometheus::MetricType;
  prometheus::MetricFamily family{
      .name = reading.name, .help = reading.help, .type = reading.is_counter ? Counter : Gauge};
  for (const auto& [value, number] : reading.read()) {
    prometheus::ClientMetric& metric = family.metric.emplace_back();
    if (!reading.label.empty()) metric.label.push_back({reading.label, value});
    metric.counter.value = metric.gauge.value = number;
  }
  return family;
}

}  // namespace

struct Metrics::State {
  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& requests = prometheus::BuildCounter()
                                                          .Name("tarn_http_requests_total")
                                                          .Help("Requests that were answered.")
                                                          .Register(registry);
  prometheus::Family<prometheus::Histogram>& durations =
      prometheus::BuildHistogram()
          .Name("tarn_http_request_duration_seconds")
          .Help("From a request's last byte until its reply is ready.")
          .Register(registry);
  prometheus::Gauge& connections = prometheus::BuildGauge()
                                       .Name("tarn_http_connections")
                                       .Help("Open connections.")
                                       .Register(registry)
                                       .Add({});
  prometheus::Histogram::BucketBoundaries buckets = {0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60};
  std::vector<Reading> readings;
};

Metrics::Metrics() : state_(std::make_unique<State>()) {
  const double start = static_cast<double>(SystemClock().NowMillis()) / 1000;
  Add(Single("process_start_time_seconds", "When the server started.", [start] { return start; }));
  Add(Single("process_resident_memory_bytes", "Memory in use.",
             [] { return static_cast<double>(ResidentBytes()); }));
  Add(Single("process_cpu_seconds_total", "CPU time used.", CpuSeconds));
  Add(Single("process_open_fds", "Open files and sockets.", OpenFiles));
}

Metrics::~Metrics() = default;

void Metrics::Add(Reading reading) { state_->readings.push_back(std::move(reading)); }

void Metrics::CountConnection(int change) { state_->connections.Increment(change); }

void Metrics::CountRequest(std::string_view method, std::string_view route, int status,
                           double seconds) {
  // Without a route, the method can be any word.
  prometheus::Labels labels = {{"method", std::string(route.empty() ? "other" : method)},
                               {"route", std::string(route.empty() ? "none" : route)}};
  state_->durations.Add(labels, state_->buckets).Observe(seconds);
  labels.emplace("status", std::to_string(status));
  state_->requests.Add(labels).Increment();
}

std::string Metrics::Text() const {
  std::vector<prometheus::MetricFamily> families = state_->registry.Collect();
  for (const Reading& reading : state_->readings) families.push_back(Collect(reading));
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace tarn::gateway
