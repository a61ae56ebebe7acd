#include "ui/findings/findings_list.hpp"

#include <QBoxLayout>
#include <QScrollArea>

#include "ui/look/text.hpp"
#include "ui/look/widgets.hpp"
#include "ui/playback/player.hpp"

namespace poolscope::ui {

/// It is filled in again as the figures change, so that a button is not lost under a click.
class FindingsList::Card final : public QFrame {
 public:
  explicit Card(FindingsList& list)
      : title_(makeParagraph({}, Tone::strong)),
        text_(makeParagraph({}, Tone::quiet, 12)),
        fixLabel_(makeParagraph({}, Tone::plain, 12)),
        tryIt_(makeLink("tryIt", FindingsList::tr("Try it"),
                        FindingsList::tr("Make this change, and compare before and after"))),
        jump_(makeLink("jump", {}, FindingsList::tr("Go to where it is plainest to see"))) {
    setObjectName("finding");
    title_->setObjectName("findingTitle");
    auto* const links = new QHBoxLayout;
    links->setSpacing(14);
    links->addWidget(tryIt_);
    links->addWidget(jump_);
    links->addStretch();
    auto* const column = new QVBoxLayout(this);
    column->setContentsMargins(10, 7, 8, 5);
    column->setSpacing(3);
    for (QLabel* const label : {title_, text_, fixLabel_}) column->addWidget(label);
    column->addLayout(links);

    // Trying the fix restarts the run, which takes this card's finding away.
    connect(tryIt_, &QPushButton::clicked, this,
            [this, &list] { Q_EMIT list.fixChosen(Fix(*finding_.fix)); });
    connect(jump_, &QPushButton::clicked, this, [this, &list] {
      list.player_.setPlaying(false);
      list.player_.seek(finding_.moment);
    });
  }

  void display(const Finding& finding) {
    finding_ = finding;
    title_->setText(toQString(finding.title));
    text_->setText(toQString(finding.text));
    jump_->setText(
        FindingsList::tr("Go to %1").arg(durationText(finding.moment.time_since_epoch(), 3)));
    if (finding.fix)
      fixLabel_->setText(FindingsList::tr("Fix: %1").arg(toQString(finding.fix->label)));
    fixLabel_->setVisible(finding.fix.has_value());
    tryIt_->setVisible(finding.fix.has_value());
  }

 private:
  Finding finding_;
  QLabel* title_;
  QLabel* text_;
  QLabel* fixLabel_;
  QPushButton* tryIt_;
  QPushButton* jump_;
};

FindingsList::FindingsList(Player& player)
    : player_(player), heading_(makeLabel({}, Tone::strong, 14)) {
  setObjectName("findings");
  auto* const cards = new QWidget;
  column_ = new QVBoxLayout(cards);
  column_->setContentsMargins(0, 0, 0, 0);
  column_->setSpacing(6);
  column_->addStretch();
  scroller_ = makeScroller("findingCards", cards);
  auto* const whole = new QVBoxLayout(this);
  whole->setContentsMargins(14, 7, 12, 8);
  whole->setSpacing(5);
  whole->addWidget(heading_);
  whole->addWidget(scroller_, 1);
  connect(&player, &Player::findingsChanged, this, &FindingsList::follow);
  hide();
}

int FindingsList::wantedHeight(int width) const {
  const QMargins margins = layout()->contentsMargins() + contentsMargins();
  return margins.top() + heading_->sizeHint().height() + layout()->spacing() + margins.bottom() +
         column_->totalHeightForWidth(width - margins.left() - margins.right()) + 2;
}

void FindingsList::follow() {
  const std::vector<Finding>& findings = player_.findings();
  while (cards_.size() < findings.size()) {
    column_->insertWidget(column_->count() - 1, cards_.emplace_back(new Card(*this)));
  }
  for (std::size_t i = 0; i < cards_.size(); ++i) {
    if (i < findings.size()) cards_[i]->display(findings[i]);
    cards_[i]->setVisible(i < findings.size());
  }
  heading_->setText(findings.size() > 1 ? tr("Findings (%1)").arg(findings.size())
                                        : tr("Findings"));
  setVisible(!findings.empty());
  Q_EMIT wantedHeightChanged();
}

}  // namespace poolscope::ui
