#include "core/rqa/sweeper.hpp"

#include "core/rqa/kd_order.hpp"

namespace quadrat::rqa {

std::span<const std::int32_t> Sweeper::order_of(Range columns) {
  if (columns != ordered_columns_) {
    order_ = kd_order(criteria_[0].comparison, columns, group_columns_, context_.threads());
    ordered_columns_ = columns;
  }
  return order_;
}

std::unique_ptr<Sweeper> make_sweeper(const Criteria& criteria, Shape shape,
                                      const Parameters& parameters, Context& context) {
  return opencl::sweeps(criteria, shape, parameters, context.device)
             ? opencl::make_sweeper(criteria, shape, parameters, context)
             : cpu::make_sweeper(criteria, shape, parameters, context);
}

}  // namespace quadrat::rqa
