// SKIP and WHILE, which each wrap one filter.

#include "reader/filter/builtin/builtin.h"
#include "reader/filter/builtin/members.h"

namespace zebra {
namespace {

template <typename Arguments>
class WrapperState : public StateOf<Arguments> {
 public:
  WrapperState(const Arguments& wrapper, KeyFlow flow)
      : StateOf<Arguments>(wrapper, flow), inner_(wrapper.filter->start(flow)) {}

  static void prepare(Arguments& wrapper) { check_tree({&wrapper.filter, 1}); }

  void transform(Cell& cell) override { inner_->transform(cell); }

 protected:
  std::unique_ptr<FilterState> inner_;
};

}  // namespace

template <>
class State<SkipFilter> final : public WrapperState<SkipFilter> {
 public:
  using WrapperState::WrapperState;

  static FilterTraits traits(const SkipFilter& skip) {
    FilterTraits traits = joint_traits({&skip.filter, 1});
    traits.row_level = true;
    return traits;
  }

  CellCode filter_cell(const Cell& cell) override {
    const CellCode code = inner_->filter_cell(cell);
    veto_ = veto_ || code != CellCode::Include;
    return code;
  }

  bool filter_row() override { return veto_; }

  void reset() override {
    inner_->reset();
    veto_ = false;
  }

 private:
  bool veto_ = false;
};
template FilterPtr make_filter(SkipFilter);

template <>
class State<WhileMatchFilter> final : public WrapperState<WhileMatchFilter> {
 public:
  State(const WhileMatchFilter& wrapper, KeyFlow flow) : WrapperState(wrapper, flow) {
    stop_if(false);
  }

  static FilterTraits traits(const WhileMatchFilter&) { return {}; }

  bool filter_row_key(std::string_view row) override {
    return stop_if(inner_->filter_row_key(row));
  }

  CellCode filter_cell(const Cell& cell) override {
    const CellCode code = inner_->filter_cell(cell);
    stop_if(code != CellCode::Include);
    return code;
  }

  bool filter_row() override { return stop_if(inner_->filter_row()); }

  void reset() override {
    inner_->reset();
    stop_if(false);
  }

 private:
  bool stop_if(bool mismatch) {
    stopped_ = stopped_ || mismatch;
    done_ = stopped_ || inner_->done();
    return mismatch;
  }

  bool stopped_ = false;
};
template FilterPtr make_filter(WhileMatchFilter);

}  // namespace zebra
