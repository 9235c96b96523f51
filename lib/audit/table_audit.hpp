#pragma once

#include <string>

#include "audit/study_table.hpp"
#include "files/document.hpp"

/// Checks a study's table. Each function throws an InputError that says what is wrong.
namespace quadrat {

/// Compares a row with the parameters and the summary of its file.
void check_row(const StudyTable::Row& row, const Document& content, const std::string& file);

/// Compares the rows with the points of the study, and the copy of the study with the file that was
/// run. It sets `suspect` to the file that is to blame.
void check_against_study(const StudyTable& table, std::string& suspect);

}  // namespace quadrat
