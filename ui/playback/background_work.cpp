#include "ui/playback/background_work.hpp"

namespace poolscope::ui {

void BackgroundWork::start(Work work) {
  cancel();
  const auto self = threads_.emplace(threads_.end());
  *self = std::jthread([this, self, work = std::move(work)](const std::stop_token& stop) {
    QMetaObject::invokeMethod(
        this,
        [this, self, result = work(stop)] {
          const bool isWanted = !self->get_stop_token().stop_requested();
          threads_.erase(self);
          if (isWanted) result();
        },
        Qt::QueuedConnection);
  });
}

void BackgroundWork::cancel() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

}  // namespace poolscope::ui
