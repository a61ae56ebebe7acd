#pragma once

#include <QObject>
#include <functional>
#include <list>
#include <stop_token>
#include <thread>

namespace poolscope::ui {

/// Does one piece of work at a time off the GUI thread. Only its destructor waits.
class BackgroundWork final : public QObject {
 public:
  /// Returns what is then to be done on the GUI thread. It must not throw.
  using Work = std::function<std::function<void()>(const std::stop_token&)>;

  /// Cancels the work that is under way.
  void start(Work work);
  /// Nothing comes of the work that is under way.
  void cancel();

 private:
  std::list<std::jthread> threads_;
};

}  // namespace poolscope::ui
