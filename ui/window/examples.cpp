#include "ui/window/examples.hpp"

#include <QDir>
#include <QResource>

namespace poolscope::ui {

std::vector<Document> examples() {
  std::vector<Document> documents;
  for (const QFileInfo& file : QDir(":/scenarios").entryInfoList(QDir::Files, QDir::Name)) {
    documents.push_back(Document::parse(QResource(file.filePath()).uncompressedData().toStdString(),
                                        file.fileName().toStdString()));
  }
  return documents;
}

}  // namespace poolscope::ui
