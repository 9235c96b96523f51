#include "command/rqa.hpp"

namespace quadrat::rqa {

void InputFiles::declare_options(Options& options) {
  options.argument("FILE", file_, help_for_input("The series"));
  options.input("--cross", "FILE", cross_,
                "Analyse the cross recurrence with this series, whose vectors make the columns");
  options.add(cross_table_, kSelectionFlags);
  options.input("--joint", "FILE", joint_,
                "Analyse the joint recurrence with this series, in which both must recur");
  options.add(joint_table_, kSelectionFlags);
  options.add(table_, kSeriesFlags | kAllColumnsFlag);
}

Data InputFiles::open(Invocation& invocation, const Parameters& parameters) const {
  if (!cross_.empty() && !joint_.empty()) throw InputError("give either --cross or --joint");
  if ((cross_.empty() && cross_table_.selects()) || (joint_.empty() && joint_table_.selects()))
    throw InputError("the columns or rows of a second file need --cross or --joint; give the file");
  TableOptions table = table_;
  table.is_categorical = parameters.categorical.value_or(false);
  Data data{invocation.read_table(file_, table)};
  if (!cross_.empty())
    data.cross = invocation.read_table(cross_, table.with_selection_of(cross_table_));
  if (!joint_.empty())
    data.joint = invocation.read_table(joint_, table.with_selection_of(joint_table_));
  return data;
}

}  // namespace quadrat::rqa
