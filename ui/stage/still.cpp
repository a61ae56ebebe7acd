#include "ui/stage/still.hpp"

#include <QSaveFile>

#include "poolscope/analysis/recording.hpp"
#include "poolscope/scenario/run.hpp"
#include "ui/playback/playhead.hpp"
#include "ui/stage/stage.hpp"

namespace poolscope::ui {
namespace {

void seekTellingMoment(Playhead& playhead, const Trace& trace) {
  const Trace::Extent extent = trace.extent();
  const Instant middle = extent.start + (extent.latest - extent.start) / 2;
  const auto isSteal = [](const Event& event) { return event.is<event::Stolen>(); };
  auto steal = trace.find_last(0, trace.place_after(middle), isSteal);
  const auto later = trace.find(trace.place_after(middle), extent.end, isSteal);
  if (later &&
      (!steal || trace.event(*later)->time - middle < middle - trace.event(*steal)->time)) {
    steal = later;
  }
  if (steal) {
    playhead.landOn(*steal);
    playhead.animate(WallTime::max());
  } else {
    playhead.seek(middle);
  }
}

}  // namespace

QImage stillOfStage(std::shared_ptr<const Scenario> scenario, std::optional<Instant> time,
                    QSize size, const Theme& theme) {
  constexpr EventCount enoughToChooseFrom = 1'000'000;
  Recording recording(scenario, std::size_t{256} << 20);
  const Trace& trace = recording.trace();
  run_to_end(std::move(scenario), recording, [&] {
    const Trace::Extent extent = trace.extent();
    return time ? extent.latest > *time : extent.end > enoughToChooseFrom;
  });

  Playhead playhead(trace);
  if (time) {
    playhead.seek(*time);
  } else {
    seekTellingMoment(playhead, trace);
  }
  return stageImage({recording, playhead}, size, 1, theme);
}

std::optional<QString> savePng(const QImage& image, const QString& file) {
  if (image.isNull()) return Text::tr("%1: there is not enough memory for the picture").arg(file);
  QSaveFile output(file);
  if (output.open(QIODevice::WriteOnly) && image.save(&output, "PNG") && output.commit()) return {};
  return Text::tr("%1: cannot write it: %2").arg(file, output.errorString());
}

}  // namespace poolscope::ui
