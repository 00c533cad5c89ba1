#pragma once

#include <span>
#include <vector>

#include "files/csv/csv_file.h"
#include "files/format.h"
#include "files/text/notation.h"

namespace tarn::files {

/// As `FormatReader::Infer`.
Inference InferCsv(std::span<const InputFile> files, const ReadOptions& options);

/// The notation of each of the file's columns, as far as its first rows prove it.
std::vector<Notation> NotationsOfSample(const CsvFile& file);

/// The same from all its rows, in a pass of its own. They are those that `InferCsv` assumes.
std::vector<Notation> NotationsOfAllRows(const CsvFile& file);

}  // namespace tarn::files
