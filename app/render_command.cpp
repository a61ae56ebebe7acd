#include <QGuiApplication>
#include <QRegularExpression>

#include "app/commands.hpp"
#include "poolscope/scenario/quantities.hpp"
#include "ui/stage/still.hpp"

namespace poolscope::app {
namespace {

QSize parse_size(const std::string& text) {
  constexpr double smallest = 64;
  constexpr double largest = 16'384;
  const auto match = QRegularExpression(R"(^\s*(\d+)\s*[xX×]\s*(\d+)\s*$)").match(text.c_str());
  if (!match.hasMatch()) throw UsageError("--size " + text + ": expected WxH, as in 1600x900");
  const QSizeF size(match.captured(1).toDouble(), match.captured(2).toDouble());
  if (std::min(size.width(), size.height()) < smallest) {
    throw UsageError("--size " + text + ": a side must be at least 64 pixels");
  }
  if (std::max(size.width(), size.height()) > largest) {
    throw UsageError("--size " + text + ": over the limit of 16,384 pixels on a side");
  }
  return size.toSize();
}

std::optional<Instant> parse_time(const std::optional<std::string>& text) {
  try {
    return text ? std::optional(Instant(parse_duration(*text))) : std::nullopt;
  } catch (const std::invalid_argument& error) {
    throw UsageError(std::string("--at: ") + error.what());
  }
}

}  // namespace

int render(const ScenarioArguments& scenario, const RenderArguments& arguments, char* program) {
  const QSize size = parse_size(arguments.size);
  const std::optional<Instant> time = parse_time(arguments.at);
  const QString output = QString::fromStdString(arguments.output);
  if (!output.endsWith(".png", Qt::CaseInsensitive)) {
    throw UsageError(arguments.output + ": the output's name must end in .png");
  }
  auto checked = std::make_shared<const Scenario>(scenario.load().read(Engine::sim));

  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_LOGGING_RULES", "default.warning=false");
  int argument_count = 1;
  const QGuiApplication application(argument_count, &program);
  const QImage image = ui::stillOfStage(std::move(checked), time, size, ui::Theme{});
  if (const auto problem = ui::savePng(image, output)) throw UsageError(problem->toStdString());
  return done;
}

}  // namespace poolscope::app
