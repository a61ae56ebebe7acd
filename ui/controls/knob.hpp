#pragma once

#include <QWidget>
#include <functional>
#include <optional>
#include <vector>

class QLabel;
class QSlider;

namespace poolscope::ui {

/// The values that a slider stops at, in rising order.
using Stops = std::vector<double>;

/// 1, 2, 5, 10, 20… times a power of ten, between those two.
Stops roundStops(double least, double most);
Stops doublingStops(double least, double most);
Stops wholeStops(int least, int most);
/// Every count up to 16, then in ever larger steps.
Stops threadStops(int most);
/// The sizes that people give the thread pools and the connection pools of a service.
Stops serviceStops();

/// A slider over given stops, with its name and its value.
class Knob final : public QWidget {
  Q_OBJECT

 public:
  using Format = std::function<QString(double)>;

  /// The name and the value go above the slider, or on either side of it.
  Knob(const char* name, const QString& title, Stops stops, double value, Format format,
       Qt::Orientation arrangement = Qt::Vertical);

  [[nodiscard]] double value() const { return value_; }
  /// Shows a value, which need not be a stop, without signalling.
  void display(double value);
  /// Moves as the user would, by that many stops.
  void nudge(int stops);

 Q_SIGNALS:
  void turned(double value);

 private:
  Stops stops_;
  Format format_;
  double value_ = 0;
  QSlider* slider_;
  QLabel* reading_;
};

/// Lets a control follow the run without undoing a change of the user's that the playhead has yet
/// to reach: it passes a value on only when that differs from the last one.
template <class Value>
class Follower {
 public:
  [[nodiscard]] bool isNews(const Value& value) { return std::exchange(last_, value) != value; }
  void forget() { last_.reset(); }

 private:
  std::optional<Value> last_;
};

}  // namespace poolscope::ui
