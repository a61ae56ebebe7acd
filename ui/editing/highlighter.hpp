#pragma once

#include <QSyntaxHighlighter>

#include "ui/look/theme.hpp"

namespace poolscope::ui {

/// Colours TOML, a line at a time.
class Highlighter final : public QSyntaxHighlighter {
 public:
  Highlighter(QTextDocument* document, const Theme& theme)
      : QSyntaxHighlighter(document), theme_(theme) {}

 protected:
  void highlightBlock(const QString& line) override;

 private:
  const Theme& theme_;
};

}  // namespace poolscope::ui
