#pragma once

#include <QFrame>

#include "poolscope/analysis/finding.hpp"

class QLabel;
class QScrollArea;
class QVBoxLayout;

namespace poolscope::ui {

class Player;

/// A card for each finding of the run so far. It is hidden while there is none.
class FindingsList final : public QFrame {
  Q_OBJECT

 public:
  explicit FindingsList(Player& player);

  /// Enough for its cards at that width.
  [[nodiscard]] int wantedHeight(int width) const;

 Q_SIGNALS:
  void fixChosen(const poolscope::Fix& fix);
  void wantedHeightChanged();

 private:
  class Card;

  void follow();

  Player& player_;
  QLabel* heading_;
  QVBoxLayout* column_;
  QScrollArea* scroller_;
  std::vector<Card*> cards_;
};

}  // namespace poolscope::ui
