#pragma once

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabBar>
#include <QTimer>
#include <QTreeWidget>

#include "window_fixture.hpp"

namespace poolscope::testing {

/// The window, with the means to work its panel, its menus and its dialogs.
class WindowEditing : public Window {
 protected:
  static constexpr const char* service = R"(# Sized last spring.
[[pool]]
name = "web"
kind = "thread-pool"
core = 2   # too few?
max = 4
queue = 100

[[job]]
name = "request"
arrive = { every = "50ms", count = 10 }
steps = [{ io = "40ms" }]
)";

  QString open(std::string_view content) {
    QString file = write("service.toml", content);
    window.openFile(file);
    return file;
  }
  static std::string contentOf(const QString& file) {
    return Document::read_file(file.toStdString());
  }
  [[nodiscard]] std::string running() const { return player().script().text(); }

  /// The one that is on show, where several tabs have their own.
  template <class Widget = QWidget>
  Widget& shown(const char* name) {
    Widget* found = nullptr;
    const auto look = [&] {
      for (Widget* const each : window.findChildren<Widget*>(name)) {
        if (each->isVisible() && found == nullptr) found = each;
      }
      return found != nullptr;
    };
    QCoreApplication::processEvents();
    if (!QTest::qWaitFor(look, 10'000)) throw std::logic_error(std::string(name) + " is not shown");
    return *found;
  }
  void clickShown(const char* name) { QTest::mouseClick(&shown(name), Qt::LeftButton); }

  void showTab(const QString& title) {
    auto& tabs = widget<QTabBar>("tabs");
    for (int tab = 0; tab < tabs.count(); ++tab) {
      if (tabs.tabText(tab) != title) continue;
      QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tab).center());
    }
  }
  QPlainTextEdit& editor() {
    showTab("Scenario");
    return widget<QPlainTextEdit>("text");
  }
  std::string written() { return editor().toPlainText().toStdString(); }
  /// Selects that text in the editor, and types over it.
  void typeOver(const QString& old, const QString& typed) {
    editor().setFocus();
    editor().moveCursor(QTextCursor::Start);
    ASSERT_TRUE(editor().find(old));
    QTest::keyClicks(&editor(), typed);
  }
  void command(Qt::Key key, Qt::KeyboardModifiers more = {}) {
    window.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
    QTest::keyClick(window.focusWidget(), key, Qt::ControlModifier | more);
  }

  void pick(const QString& part) {
    showTab("Forms");
    auto& tree = shown<QTreeWidget>("outline");
    const auto items = tree.findItems(part, Qt::MatchRecursive);
    ASSERT_FALSE(items.isEmpty()) << part.toStdString();
    tree.scrollToItem(items.front());
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {},
                      tree.visualItemRect(items.front()).center());
  }
  void fill(const char* field, const QString& typed) {
    auto& line = shown<QLineEdit>(field);
    line.setFocus();
    line.selectAll();
    QTest::keyClick(&line, Qt::Key_Delete);
    QTest::keyClicks(&line, typed);
    QTest::keyClick(&line, Qt::Key_Return);
  }
  /// Opens a menu and follows the entries that start with those texts.
  void chooseFrom(const char* name, const QStringList& entries) {
    QCoreApplication::processEvents();
    QMenu* menu = &widget<QMenu>(name);
    menu->popup({});
    for (const QString& entry : entries) {
      const QList<QAction*> actions = menu->actions();
      const auto found = std::ranges::find_if(
          actions, [&](const QAction* action) { return action->text().startsWith(entry); });
      ASSERT_NE(found, actions.end()) << entry.toStdString();
      QMenu* const next = (*found)->menu();
      menu->setActiveAction(*found);
      QTest::keyClick(menu, Qt::Key_Return);
      menu = next;
    }
  }

  /// Does something, and lets `handle` deal with the dialog that it opens. Says whether it did.
  template <class Dialog>
  bool withDialog(const std::function<void()>& act, const std::function<void(Dialog&)>& handle) {
    bool opened = false;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
      auto* const dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget());
      if (dialog != nullptr && !std::exchange(opened, true)) handle(*dialog);
    });
    watch.start();
    act();
    return opened;
  }
  bool asks(const std::function<void()>& act, QMessageBox::StandardButton answer) {
    return withDialog<QMessageBox>(
        act, [answer](QMessageBox& box) { QTest::mouseClick(box.button(answer), Qt::LeftButton); });
  }
  /// Types a path into a file dialog.
  bool answersWithPath(const std::function<void()>& act, const QString& path) {
    return withDialog<QDialog>(act, [&](QDialog& dialog) {
      auto* const line = dialog.findChild<QLineEdit*>("fileNameEdit");
      line->setText(path);
      QTest::keyClick(line, Qt::Key_Return);
    });
  }
};

}  // namespace poolscope::testing
