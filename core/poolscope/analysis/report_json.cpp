#include <array>
#include <nlohmann/json.hpp>

#include "poolscope/analysis/report.hpp"

namespace poolscope {
namespace {

using Json = nlohmann::ordered_json;

constexpr int report_format = 1;

Json describe(const std::optional<TimeSummary>& times) {
  if (!times) return nullptr;
  return {{"mean", times->mean},
          {"p50", times->p50},
          {"p95", times->p95},
          {"p99", times->p99},
          {"max", times->max}};
}

Json describe(const PoolReport& pool) {
  return {{"rejected", pool.rejected},
          {"caller_ran", pool.caller_ran},
          {"peak_threads", pool.peak_threads},
          {"peak_queued", pool.peak_queued},
          {"steals", pool.steals},
          {"utilization", pool.utilization}};
}

Json describe(const ResourceReport& resource) {
  return {{"utilization", resource.utilization},
          {"timeouts", resource.timeouts},
          {"wait_s", describe(resource.wait)}};
}

Json describe(const JobReport& job) {
  return {{"arrived", job.arrived},
          {"completed", job.completed},
          {"rejected", job.rejected},
          {"failed", job.failed},
          {"timed_out", job.timed_out},
          {"cancelled", job.cancelled},
          {"unfinished", job.unfinished()},
          {"retries", job.retries},
          {"loss", job.loss()},
          {"throughput_per_s", job.throughput_per_s},
          {"wait_s", describe(job.wait)},
          {"latency_s", describe(job.latency)}};
}

Json describe(const std::vector<Finding>& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"id", finding.id},
                    {"pool", finding.pool},
                    {"text", finding.text},
                    {"at_s", to_seconds(finding.moment.time_since_epoch())},
                    {"fix", finding.fix ? Json(finding.fix->label) : Json()}});
  }
  return list;
}

template <class Entry>
Json by_name(const std::vector<Entry>& entries) {
  Json object = Json::object();
  for (const Entry& entry : entries) object[entry.name] = describe(entry);
  return object;
}

}  // namespace

std::string to_json(const Report& report) {
  constexpr std::array outcomes{"finished", "deadlock", "stopped"};
  const Json json{{"format", report_format},
                  {"engine", report.engine == Engine::sim ? "sim" : "live"},
                  {"seed", report.seed},
                  {"outcome", outcomes.at(static_cast<std::size_t>(report.outcome))},
                  {"makespan_s", to_seconds(report.makespan)},
                  {"work_s", report.work_s},
                  {"span_s", to_seconds(report.span)},
                  {"pools", by_name(report.pools)},
                  {"resources", by_name(report.resources)},
                  {"jobs", by_name(report.jobs)},
                  {"findings", describe(report.findings)}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace poolscope
