#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "scenario_support/scenarios.hpp"

namespace poolscope::testing {

/// The settings are separated by semicolons.
inline std::string table(std::string_view list, std::string_view name, std::string settings) {
  std::ranges::replace(settings, ';', '\n');
  return fmt::format("[[{}]]\nname = {}\n{}\n", list, quote_toml(name), settings);
}
inline std::string pool(std::string_view kind, std::string_view settings = "",
                        std::string_view name = "p") {
  return table("pool", name, fmt::format("kind = '{}';{}", kind, settings));
}
inline std::string fixed(int threads, std::string_view settings = "", std::string_view name = "p") {
  return pool("fixed", fmt::format("threads = {};{}", threads, settings), name);
}
inline std::string resource(std::string_view name, int permits) {
  return table("resource", name, fmt::format("permits = {}", permits));
}
/// With an empty `arrive` it runs only when called.
inline std::string job(std::string_view arrive, std::string_view steps,
                       std::string_view settings = "", std::string_view name = "j") {
  const std::string arrivals = arrive.empty() ? "" : fmt::format("arrive = [{{ {} }}];", arrive);
  return table("job", name, fmt::format("{}steps = [{}];{}", arrivals, steps, settings));
}
inline std::string cores(int count) { return fmt::format("[machine]\ncores = {}\n", count); }

inline Report report_with_fixes(const Document& document, const std::function<bool()>& stop = {}) {
  return run_for_report(std::make_shared<const Scenario>(document.read(Engine::sim)), stop);
}
inline Report report_with_fixes(std::string_view toml, const std::function<bool()>& stop = {}) {
  return report_with_fixes(Document::parse(toml, "test.toml"), stop);
}

inline Report report_after(const Fix& fix, std::string_view toml) {
  Document document = Document::parse(toml, "test.toml");
  for (const Edit& edit : fix.edits) document.apply(edit);
  return report_with_fixes(document);
}

inline std::vector<std::string> ids_of(const Report& report) {
  std::vector<std::string> ids;
  ids.reserve(report.findings.size());
  for (const Finding& finding : report.findings) ids.push_back(finding.id);
  return ids;
}

inline void expect_healthy(const std::string& toml) {
  const Report report = report_with_fixes(toml);
  EXPECT_EQ(report.outcome, RunOutcome::finished) << toml;
  EXPECT_THAT(ids_of(report), ::testing::IsEmpty()) << toml << to_text(report);
}

/// The run has exactly these findings, and the first one's fix makes that one go. Returns it.
inline Finding expect_cured(const std::string& toml, const std::vector<std::string>& ids) {
  const Report before = report_with_fixes(toml);
  EXPECT_EQ(ids_of(before), ids) << toml << to_text(before);
  if (before.findings.empty()) return {};
  const Finding& finding = before.findings.front();
  EXPECT_TRUE(finding.fix) << toml << to_text(before);
  if (!finding.fix) return finding;
  const Report after = report_after(*finding.fix, toml);
  EXPECT_EQ(after.outcome, RunOutcome::finished) << toml << to_text(before);
  EXPECT_THAT(ids_of(after), ::testing::Not(::testing::Contains(finding.id)))
      << toml << to_text(before) << to_text(after);
  return finding;
}

}  // namespace poolscope::testing
