#include "joint/ramps.h"

#include "joint/channel.h"
#include "joint/evidence.h"
#include "scan/tuning.h"

/* The first is the jump itself. */
enum { SHAPES = 1 + JF_RAMPS };

/* A ramp rises evenly over the gaps before the samples in [first, last]. */
typedef struct ramp {
    size_t first, last;
} ramp;

static size_t reach_of(int shape) {
    return shape == 0 ? 0 : (size_t)(JF_NARROWEST_RAMP * pow(JF_JOINT_RATIO, shape - 1));
}

static ramp ramp_at(const jf_team *team, const jf_channel *channel, size_t gap, int shape) {
    const size_t reach = reach_of(shape);
    return (ramp){jf_max_size(channel->after[gap - jf_min_size(gap, reach)], 1),
                  jf_min_size(channel->after[jf_min_size(gap + reach, team->rows->count - 1)],
                              channel->search.track.count - 1)};
}

static double score_of(const jf_smoother *smoother, ramp r) {
    double sum = 0;
    for (size_t i = r.first; i <= r.last; i++)
        sum += jf_score_at(smoother, i)->level;
    return sum / (double)(r.last + 1 - r.first);
}

/* Adds a ramp of this size to the samples, and takes out a step at `at`. */
static void blur(jf_model *model, ramp r, size_t at, double size) {
    for (size_t i = r.first; i < r.last; i++)
        model->samples[i].y +=
            size * ((double)(i + 1 - r.first) / (double)(r.last + 1 - r.first) - (i >= at));
}

/* Scores are linear in y. With d = ramp - step, a ramp's information is that of the step plus what
 * adding d to the samples adds to the scores of both. */
static void read_shapes(const jf_team *team, jf_channel *channel, size_t gap, jf_vote *shapes) {
    jf_smoother *smoother = &channel->search.smoother;
    jf_model *model = smoother->model;
    const size_t at = channel->after[gap];
    const jf_event event = *jf_event_at(model, at);
    const ramp widest = ramp_at(team, channel, gap, SHAPES - 1);
    jf_open_window(smoother, widest.first, widest.last + 1);
    jf_set_event(model, at, (jf_event){0});
    jf_smooth_window(smoother);
    const jf_score step = *jf_score_at(smoother, at);
    const double deviation = sqrt(jf_local_variance(model, at));
    double scores[SHAPES];
    for (int k = 0; k < SHAPES; k++)
        scores[k] = score_of(smoother, ramp_at(team, channel, gap, k));
    for (int k = 0; k < SHAPES; k++) {
        const ramp r = ramp_at(team, channel, gap, k);
        double info = step.level_info;
        if (r.first < r.last) {
            blur(model, r, at, deviation);
            jf_smooth_window(smoother);
            blur(model, r, at, -deviation);
            info += (jf_score_at(smoother, at)->level - step.level + score_of(smoother, r) -
                     scores[k]) /
                    deviation;
        }
        if (info > 0)
            shapes[k] = (jf_vote){
                (float)copysign(sqrt(jf_normal_square(channel, scores[k] * scores[k] / info)),
                                scores[k]),
                jf_narrow(info * deviation * deviation)};
    }
    jf_set_event(model, at, event);
    jf_smooth_window(smoother);
}

/* An edge that the channel's own search has fixed has passed its rivals already. */
static jumpfit_status read_channel(jf_team *team, jf_channel *channel) {
    jf_search *search = &channel->search;
    channel->shapes = JF_NEW(&search->pool, jf_vote, team->jump_count * SHAPES);
    JF_TRY(jf_pool_status(&search->pool));
    for (size_t k = 0; k < team->jump_count; k++) {
        const size_t gap = team->jumps[k].gap;
        const size_t at = channel->after[gap];
        if (channel->infos[gap] == 0)
            continue;
        if (channel->fixed[at])
            channel->shapes[k * SHAPES] = (jf_vote){channel->scores[gap], channel->infos[gap]};
        else
            read_shapes(team, channel, gap, &channel->shapes[k * SHAPES]);
    }
    return jf_pool_status(&search->pool);
}

jumpfit_status jf_weigh_ramps(jf_team *team, double price) {
    if (team->jump_count > 0)
        JF_TRY(jf_for_each_channel(team, read_channel, 0));
    for (size_t k = 0; k < team->jump_count; k++) {
        jf_shared_jump *jump = &team->jumps[k];
        const double sharp = jf_weigh_shape(team, k * SHAPES) + price;
        for (size_t shape = 1; shape < SHAPES && !jump->given; shape++)
            jump->log_odds =
                -jf_log_sum(-jump->log_odds, jf_weigh_shape(team, k * SHAPES + shape) - sharp);
    }
    return JUMPFIT_OK;
}
