#include "ui/playback/session.hpp"

#include "poolscope/scenario/run.hpp"

namespace poolscope::ui {

Session::Session(Script script, std::function<void()> onNews)
    : onNews_(std::move(onNews)), recording_(script.scenario()), script_(std::move(script)) {
  recording_.keep_from(0);
  thread_ = std::thread([this] { work(); });
}

Session::~Session() {
  stop();
  thread_.join();
}

void Session::stop() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  recording_.keep_from(UINT64_MAX);
  changed_.notify_all();
}

Session::Progress Session::progress() const {
  const std::scoped_lock lock(mutex_);
  return progress_;
}

Script Session::script() const {
  const std::scoped_lock lock(mutex_);
  return script_;
}

std::vector<std::string> Session::takeProblems() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(problems_, {});
}

bool Session::request(EventCount seen, Instant time, EventCount margin) {
  const std::scoped_lock lock(mutex_);
  if (stopping_) return false;
  recording_.keep_from(seen);
  seen_ = seen;
  wantedTime_ = time;
  margin_ = margin;
  const bool wanted = isWanted();
  if (wanted && script_.engine() == Engine::sim) changed_.notify_all();
  return wanted;
}

void Session::act(Deed deed) {
  const std::scoped_lock lock(mutex_);
  if (hasEnded()) return;
  deeds_.push_back(std::move(deed));
  progress_.hasPendingDeeds = true;
  progress_.finished = false;
  changed_.notify_all();
}

bool Session::isWanted() const {
  if (progress_.finished) return false;
  const Trace& trace = recording_.trace();
  return script_.engine() == Engine::live || progress_.knownUntil <= wantedTime_ ||
         trace.extent().end < std::max(seen_, trace.place_after(wantedTime_)) + margin_;
}

void Session::work() {
  try {
    Run run(script().scenario(), recording_);
    drive(run);
  } catch (const std::exception& error) {
    const std::scoped_lock lock(mutex_);
    problems_.emplace_back(error.what());
    progress_.finished = true;
    progress_.hasPendingDeeds = false;
    onNews_();
  }
  ended_.store(true);
}

void Session::drive(Run& run) {
  using namespace std::chrono_literals;
  const bool realTime = script().engine() == Engine::live;
  for (;;) {
    std::vector<Deed> deeds;
    {
      std::unique_lock lock(mutex_);
      if (realTime) changed_.wait_for(lock, 4ms, [this] { return stopping_ || !deeds_.empty(); });
      changed_.wait(lock, [this] { return stopping_ || !deeds_.empty() || isWanted(); });
      if (stopping_) return;
      deeds.swap(deeds_);
    }
    for (const Deed& deed : deeds) takeUp(deed, run);
    const bool finished = run.advance() != Run::Status::running;

    const std::scoped_lock lock(mutex_);
    progress_ = {run.delivered_until(), finished && deeds_.empty(), !deeds_.empty()};
    if (!deeds.empty()) onNews_();
  }
}

void Session::takeUp(const Deed& deed, Run& run) {
  try {
    run.amend([&](Instant earliest) {
      const Script next = script().with(deed, {earliest});
      const std::scoped_lock lock(mutex_);
      return (script_ = next).scenario();
    });
  } catch (const ScenarioError& error) {
    const std::scoped_lock lock(mutex_);
    problems_.emplace_back(error.what());
  }
}

}  // namespace poolscope::ui
