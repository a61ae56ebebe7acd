#include "ui/editing/text_tab.hpp"

#include "ui/editing/draft_status.hpp"
#include "ui/editing/text_editor.hpp"
#include "ui/look/widgets.hpp"

namespace poolscope::ui {

TextTab::TextTab(Draft& draft, const Theme& theme) : editor_(new TextEditor(draft, theme)) {
  setObjectName("textTab");
  auto* const status = new DraftStatus(draft);
  auto* const row = new QHBoxLayout(this);
  row->setContentsMargins(2, 1, 2, 2);
  row->setSpacing(0);
  row->addWidget(editor_, 1);
  row->addWidget(status);
  connect(status, &DraftStatus::checked, editor_, &TextEditor::markError);
  connect(status, &DraftStatus::lineWanted, editor_, &TextEditor::goToLine);
}

void TextTab::goToLine(int line) { editor_->goToLine(line); }

}  // namespace poolscope::ui
