#pragma once

#include "audit/examine.hpp"
#include "core/bccd/result.hpp"

/// The audits of the two methods share these.
namespace quadrat::bccd {

TableView table_behind(const audit::AuditedFile& file, const Correlations& stored);
/// Returns the input of a result of bccd-infer.
PartialResult scores_behind(const audit::AuditedFile& file);

void expect_correlation(const Correlations& stored, Index entry, double found);
/// Returns false if the source is a table of data, and else checks all its entries.
bool check_given_matrix(const TableView& source, const Correlations& stored);

void examine_published_scores(audit::AuditedFile& file, const PartialResult& stored);
void examine_published_result(audit::AuditedFile& file, PartialResult stored);

}  // namespace quadrat::bccd
