#pragma once

#include <QWidget>
#include <map>

#include "poolscope/runtime/vocabulary.hpp"
#include "poolscope/scenario/schema.hpp"
#include "ui/controls/setting_controls.hpp"

class QPushButton;

namespace poolscope::ui {

class Chooser;
class Draft;
class Player;

/// Chooses one of the scenario's pools, and changes its kind or, while it runs, its settings.
class PoolControls final : public QWidget {
  Q_OBJECT

 public:
  PoolControls(Player& player, Draft& draft);

  [[nodiscard]] PoolId pool() const;
  [[nodiscard]] std::string poolName() const;

 Q_SIGNALS:
  void poolChosen();

 private:
  void listPools();
  void showSettings();
  void addSize(const schema::Table& kind, const schema::Key& key);
  void addChoice(const schema::Table& kind, const schema::Key& key);
  void changeKind(int index);
  void follow();
  [[nodiscard]] std::string pathOf(std::string_view key) const;
  [[nodiscard]] std::string sizeOf(const schema::Table& kind, std::string_view key) const;

  Player& player_;
  Draft& draft_;
  Chooser* pools_;
  Chooser* kinds_;
  SettingControls* main_;
  SettingControls* more_;
  QPushButton* showMore_;
  QPushButton* shutdown_;
  QPushButton* stop_;
  /// By name, for a pool that passes through a kind with no size.
  std::map<std::string, std::optional<std::string>> lastSizes_;
};

}  // namespace poolscope::ui
