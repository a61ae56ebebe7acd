#pragma once

#include <QColor>
#include <QPointF>
#include <QRectF>
#include <QString>
#include <array>
#include <variant>
#include <vector>

class QPainter;

// A picture as plain geometry. Layout makes one, and one routine paints it on any device.
namespace poolscope::ui {

struct Box {
  QRectF rect;
  /// An invalid colour draws nothing.
  QColor fill;
  QColor border;
  double radius = 5;
  double borderWidth = 1;
  bool dashed = false;
};

struct Ink {
  QColor colour;
  int size = 12;
  bool bold = false;
  Qt::Alignment alignment = Qt::AlignCenter;
};

/// One line, which fits its rectangle.
struct Caption {
  QRectF rect;
  QString text;
  Ink ink;
};

struct Arrow {
  enum class Head : std::uint8_t { point, cross };

  /// A cubic Bézier curve.
  std::array<QPointF, 4> curve;
  QColor colour;
  double width = 2;
  Head head = Head::point;

  [[nodiscard]] QPointF at(double share) const;
};

using Shape = std::variant<Box, Caption, Arrow>;

class Scene {
 public:
  /// Its shapes are laid out in `size`, and painted `scale` times as large.
  explicit Scene(QSizeF size = {}, double scale = 1) : size_(size), scale_(scale) {}

  void add(const Box& box) { shapes_.emplace_back(box); }
  void add(const Arrow& arrow) { shapes_.emplace_back(arrow); }
  /// Shrinks the type a little if it has to, and returns false, adding nothing, if that is not
  /// enough.
  bool tryWrite(const QRectF& rect, const QString& text, Ink ink);
  /// The same, but cuts the text short where that would fail.
  void write(const QRectF& rect, const QString& text, const Ink& ink);
  /// Puts the other's shapes in front.
  void append(const Scene& other);

  [[nodiscard]] QSizeF size() const { return size_; }
  /// From back to front.
  [[nodiscard]] const std::vector<Shape>& shapes() const { return shapes_; }
  void paint(QPainter& painter) const;

 private:
  QSizeF size_;
  double scale_;
  std::vector<Shape> shapes_;
};

double textWidth(const QString& text, const Ink& ink);

}  // namespace poolscope::ui
