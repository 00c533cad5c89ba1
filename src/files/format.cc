#include "files/format.h"

namespace tarn::files {

const FormatReader& ReaderFor(FileFormat format) {
  switch (format) {
    case FileFormat::kParquet:
      return ParquetReader();
    case FileFormat::kOrc:
      return OrcReader();
    case FileFormat::kCsv:
      return CsvReader();
    case FileFormat::kJson:
      return JsonReader();
    case FileFormat::kXlsx:
      return XlsxReader();
  }
  Fail(ErrorCode::kInternal, "A file format has no reader.");
}

}  // namespace tarn::files
