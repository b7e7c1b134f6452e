#include "core/stage.h"

#include "core/order.h"

static int report_share(double fraction, double loss, void *data) {
    const jf_stage *stage = data;
    const double overall = jf_min(stage->from + fraction * (stage->to - stage->from), stage->to);
    return stage->whole->progress(overall, loss, stage->whole->progress_data);
}

jumpfit_options *jf_stage_begin(jf_stage *stage, const jumpfit_options *whole, double from,
                                double to) {
    *stage = (jf_stage){.whole = whole, .from = from, .to = to};
    if (whole)
        stage->options = *whole;
    if (stage->options.progress) {
        stage->options.progress = report_share;
        stage->options.progress_data = stage;
    }
    return &stage->options;
}
