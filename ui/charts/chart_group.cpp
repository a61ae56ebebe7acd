#include "ui/charts/chart_group.hpp"

#include "ui/charts/chart_card.hpp"
#include "ui/playback/player.hpp"

namespace poolscope::ui {

ChartGroup::ChartGroup(const Player& player, const Theme& theme, QBoxLayout& layout,
                       std::size_t count)
    : player_(player), theme_(theme) {
  layout.setSpacing(10);
  while (cards_.size() < count) layout.addWidget(cards_.emplace_back(new ChartCard(theme)), 1);
}

void ChartGroup::refresh(const std::function<Plot(const Plots& plots, std::size_t which)>& make) {
  const std::optional<Instant> end =
      player_.isFinished() ? std::optional(player_.end()) : std::nullopt;
  const Plots plots(player_.recording(), player_.playhead(),
                    chartWindow(player_.playhead().time(), end, player_.speed()), theme_);
  turn_ = (turn_ + 1) % cards_.size();
  const bool all = player_.isIdle() || !player_.isPlaying();
  for (std::size_t i = 0; i < cards_.size(); ++i) {
    if (all || i == turn_) cards_[i]->display(make(plots, i));
  }
}

}  // namespace poolscope::ui
