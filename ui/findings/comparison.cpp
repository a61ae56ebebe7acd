#include "ui/findings/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "ui/look/text.hpp"

namespace poolscope::ui {
namespace {

using Figure = std::optional<double>;
using Format = QString (*)(double);

/// Less than this is chance.
constexpr double noticeable = 0.03;
constexpr std::size_t mostJobs = 4;

QString asSeconds(double seconds) { return toQString(format_seconds(seconds, 3)); }
QString asCount(double count) { return countText(std::llround(count)); }

/// `gain` is 1 if more is better, -1 if less is, and 0 if neither is.
Comparison row(const QString& name, Figure before, Figure after, Format format, int gain) {
  Comparison row{name, before ? format(*before) : "–", after ? format(*after) : "–"};
  if (gain != 0 && before && after &&
      std::abs(*after - *before) > noticeable * std::max(*before, *after)) {
    row.change =
        gain * (*after - *before) > 0 ? Comparison::Change::better : Comparison::Change::worse;
  }
  return row;
}

template <class Entry, class Read>
double total(const std::vector<Entry>& entries, Read read) {
  double sum = 0;
  for (const Entry& entry : entries) sum += static_cast<double>(std::invoke(read, entry));
  return sum;
}

Figure latency(const Report& report, const std::string& name, double TimeSummary::* figure) {
  const auto job = std::ranges::find(report.jobs, name, &JobReport::name);
  return job != report.jobs.end() && job->latency ? Figure(*job->latency.*figure) : std::nullopt;
}

}  // namespace

std::vector<Comparison> compare(const Report& before, const Report& after) {
  std::vector<Comparison> rows;
  const auto add = [&](const QString& name, const auto& read, Format format, int gain) {
    rows.push_back(row(name, read(before), read(after), format, gain));
  };
  const auto isStuck = [](const Report& report) { return report.outcome == RunOutcome::deadlock; };
  if (isStuck(before) || isStuck(after)) {
    add(
        Text::tr("Outcome"), [&](const Report& report) { return isStuck(report) ? 1.0 : 0.0; },
        [](double stuck) { return stuck > 0 ? Text::tr("deadlock") : Text::tr("finished"); }, -1);
  }
  add(
      Text::tr("Time to finish"),
      [&](const Report& report) {
        return isStuck(report) ? std::nullopt : Figure(to_seconds(report.makespan));
      },
      asSeconds, -1);
  add(
      Text::tr("Requests completed"),
      [](const Report& report) { return total(report.jobs, &JobReport::completed); }, asCount, 1);
  add(
      Text::tr("Requests lost"),
      [](const Report& report) {
        return total(report.jobs, [](const JobReport& job) { return job.arrived - job.completed; });
      },
      asCount, -1);

  std::vector<JobReport> jobs = before.jobs;
  std::erase_if(jobs, [](const JobReport& job) { return job.arrived == 0; });
  std::ranges::stable_sort(jobs, std::greater(), &JobReport::arrived);
  jobs.resize(std::min(jobs.size(), mostJobs));
  for (const JobReport& job : jobs) {
    for (const auto& [title, figure] : {std::pair{Text::tr("Median latency"), &TimeSummary::p50},
                                        {Text::tr("p99 latency"), &TimeSummary::p99}}) {
      add(
          jobs.size() > 1 ? Text::tr("%1, %2").arg(title, toQString(job.name)) : title,
          [&, figure = figure](const Report& report) { return latency(report, job.name, figure); },
          asSeconds, -1);
    }
  }
  add(
      Text::tr("Most tasks queued"),
      [](const Report& report) { return total(report.pools, &PoolReport::peak_queued); }, asCount,
      0);
  add(
      Text::tr("Most threads"),
      [](const Report& report) { return total(report.pools, &PoolReport::peak_threads); }, asCount,
      0);
  add(
      Text::tr("Findings"),
      [](const Report& report) { return static_cast<double>(report.findings.size()); }, asCount,
      -1);
  return rows;
}

}  // namespace poolscope::ui
