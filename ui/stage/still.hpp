#pragma once

#include <QImage>
#include <QString>
#include <memory>
#include <optional>

#include "poolscope/scenario/scenario.hpp"
#include "ui/look/theme.hpp"

namespace poolscope::ui {

/// Runs the scenario as far as it has to, and draws the stage at that time: by default, at the
/// steal that is nearest the middle of the run.
QImage stillOfStage(std::shared_ptr<const Scenario> scenario, std::optional<Instant> time,
                    QSize size, const Theme& theme);

/// Replaces the file only once all of the picture is written. Returns the problem, if there is one.
[[nodiscard]] std::optional<QString> savePng(const QImage& image, const QString& file);

}  // namespace poolscope::ui
