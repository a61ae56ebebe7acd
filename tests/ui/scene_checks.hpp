#pragma once

#include "played.hpp"
#include "ui/stage/stage.hpp"

namespace poolscope::testing {

template <class Kind>
std::vector<Kind> shapesOf(const ui::Scene& scene) {
  std::vector<Kind> found;
  for (const ui::Shape& shape : scene.shapes()) {
    if (const auto* each = std::get_if<Kind>(&shape)) found.push_back(*each);
  }
  return found;
}

inline ui::Scene stageOf(const Played& run, QSizeF size = {960, 600}) {
  return ui::layOutStage(run.input(), size, {});
}

inline std::vector<std::string> textsOf(const ui::Scene& scene) {
  std::vector<std::string> texts;
  for (const auto& caption : shapesOf<ui::Caption>(scene))
    texts.push_back(caption.text.toStdString());
  return texts;
}

inline QRectF rectOf(const ui::Scene& scene, const QString& text) {
  for (const auto& caption : shapesOf<ui::Caption>(scene)) {
    if (caption.text == text) return caption.rect;
  }
  ADD_FAILURE() << text.toStdString() << " is not on the stage";
  return {};
}

inline QRectF inkedRect(const ui::Caption& caption) {
  QRectF rect(0, 0, ui::textWidth(caption.text, caption.ink), caption.ink.size * 0.8);
  rect.moveCenter(caption.rect.center());
  if (caption.ink.alignment.testFlag(Qt::AlignLeft)) rect.moveLeft(caption.rect.left());
  if (caption.ink.alignment.testFlag(Qt::AlignRight)) rect.moveRight(caption.rect.right());
  return rect;
}

inline void expectLegible(const ui::Scene& scene) {
  const QRectF whole({}, scene.size());
  for (const auto& box : shapesOf<ui::Box>(scene)) {
    ASSERT_TRUE(box.rect.isEmpty() || whole.contains(box.rect));
  }
  std::vector<std::pair<QRectF, QString>> inked;
  for (const auto& caption : shapesOf<ui::Caption>(scene)) {
    const QRectF rect = inkedRect(caption);
    ASSERT_GE(caption.ink.size, 9);
    ASSERT_LE(rect.width(), caption.rect.width() + 0.01) << caption.text.toStdString();
    ASSERT_TRUE(whole.contains(rect)) << caption.text.toStdString();
    for (const auto& [other, text] : inked) {
      ASSERT_FALSE(other.intersects(rect)) << (text + " under " + caption.text).toStdString();
    }
    inked.emplace_back(rect, caption.text);
  }
}

}  // namespace poolscope::testing
