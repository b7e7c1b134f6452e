#include "model/nodes.h"

#include "core/order.h"
#include "core/status.h"
#include "model/smoothing.h"

typedef struct placing {
    jf_smoother *smoother;
    const double *locations;
    double reaches[JF_REGIMES]; /* in local gaps */
    double walk;                /* what slow noise adds to the curve's variance over a gap */
    double lowest, highest;     /* of the trend at the probes */
    size_t interruptions;
    jf_node *nodes;
    size_t node_count, jump_count;
    double *sizes, *size_variances;
} placing;

static void measure_reaches(placing *self) {
    const jf_model *model = self->smoother->model;
    const jf_rates rates = jf_rates_of(&model->dynamics);
    const double *in_curve = self->smoother->in_curve;
    const double weight = jf_density(model->track) / (rates.white + rates.spare);
    for (int k = 0; k < 3; k++)
        self->walk += in_curve[k] * 2 * rates.fade[k] * rates.variance[k];
    self->walk = rates.spin[0] != 0 ? in_curve[2] * rates.spare : self->walk;
    for (int k = 0; k < JF_REGIMES; k++) {
        const jf_regime *regime = &model->regimes[k];
        const double bending = (rates.bending * regime->calm + regime->bending) * weight;
        self->reaches[k] =
            1 / sqrt(jf_max(jf_max(sqrt(bending), self->walk * regime->coloured * weight),
                            cbrt(rates.curving * regime->calm * weight)));
    }
    self->reaches[JF_DETAILED] = 1;
}

static bool is_hole(const placing *self, const jf_sample *sample) {
    const jf_track *track = self->smoother->model->track;
    const double reach =
        jf_min(self->reaches[sample->regime], (double)track->places / JF_BRIDGED_REACHES);
    return track->trend == JUMPFIT_TREND_SMOOTH &&
           sample->step * sample->pace > JF_BRIDGED_REACHES * jf_max(reach, 1);
}

static bool interrupts(const placing *self, size_t i) {
    const jf_model *model = self->smoother->model;
    const jf_sample *sample = &model->samples[i];
    return jf_has_jump(model, i) || jf_event_at(model, i)->bend > 0 || is_hole(self, sample) ||
           sample->regime != sample[-1].regime;
}

/* Counts the samples that become nodes, and lists them unless `probes` is NULL. */
static size_t place_probes(placing *self, jf_probe *probes) {
    const jf_model *model = self->smoother->model;
    size_t count = 0;
    double reaches = 0;
    double gaps = 0;
    double ahead = 0; /* the next gap, in reaches */
    bool interrupted = true;
    for (size_t i = 0; i < model->track->count; i++) {
        const jf_sample *sample = &model->samples[i];
        const bool interrupts_next = i + 1 == model->track->count || interrupts(self, i + 1);
        const jf_sample *next = sample + (i + 1 < model->track->count);
        gaps += sample->step * sample->pace;
        reaches += ahead;
        ahead = next->step * next->pace / self->reaches[next->regime];
        if (interrupted || interrupts_next ||
            (reaches + ahead > JF_NODE_SPACING && gaps > JF_CLOSEST_NODES)) {
            if (probes)
                probes[count].sample = i;
            count++;
            reaches = gaps = 0;
        }
        interrupted = interrupts_next;
        self->interruptions += interrupted && !probes;
    }
    return count;
}

jf_node jf_node_from(const jf_model *model, const jf_probe *probe, double x) {
    const double d = (x - jf_x(model, probe->sample)) / model->track->x_unit;
    const double slope_variance = jf_max(probe->covariance[1][1], 0);
    const double covariance = probe->covariance[0][1] + d * slope_variance;
    return (jf_node){
        .x = x,
        .value = probe->mean[0] + d * probe->mean[1],
        .slope = probe->mean[1],
        .variance = jf_max(probe->covariance[0][0] + d * (probe->covariance[0][1] + covariance), 0),
        .covariance = covariance,
        .slope_variance = slope_variance};
}

static bool last_starts_a_piece(const placing *self) {
    const jf_node *last = &self->nodes[self->node_count - 1];
    return self->node_count == 1 || last[-1].x == last->x || last[-1].straight;
}

/* Nodes that nearly tie would make the spline ring, so one that must stay replaces its neighbour.
 */
static void add_node(placing *self, jf_node node, double closest, bool must_stay) {
    const double distance = node.x - self->nodes[self->node_count - 1].x;
    if (distance < closest) {
        if (!must_stay || (last_starts_a_piece(self) && distance == 0))
            return;
        self->node_count -= !last_starts_a_piece(self);
    }
    self->nodes[self->node_count++] = node;
}

/* Where the curvature breaks, one spline through both sides would ring far into the calmer one. */
static void end_piece(placing *self) {
    const jf_node last = self->nodes[self->node_count - 1];
    const jumpfit_series *series = self->smoother->model->track->series;
    if (!last_starts_a_piece(self) && last.x < series->x[series->count - 1])
        self->nodes[self->node_count++] = last;
}

/* The samples say nothing about a hole. A cubic that would leave their range there is no guide. */
static void bridge(const placing *self, const jf_sample *sample, jf_node *left,
                   const jf_node *right) {
    const jf_model *model = self->smoother->model;
    const double h = sample->step;
    const double chord = (right->value - left->value) / h;
    const double swing = h * (fabs(left->slope - chord) + fabs(right->slope - chord)) / 8;
    const double range = self->highest - self->lowest;
    /* The variance in the middle of a walk that is tied down at both ends. */
    const jf_rates *rates = &self->smoother->rates;
    const jf_regime *regime = &model->regimes[sample->regime];
    const double gaps = h * sample->pace;
    const double bending =
        (rates->bending + rates->curving * gaps * gaps / 20) * regime->calm + regime->bending;
    const double loose = (bending * pow(gaps, 3) / 192 + self->walk * h / 4) * sample->loudness;
    left->straight = swing > JF_WIDEST_SWING * range || self->walk > 0;
    left->bridge = jf_min(loose, range * range / model->variance +
                                     JF_JUMP_SIZE * JF_JUMP_SIZE * sample->loudness);
}

/* Where the tangents on the two sides of a kink meet, or NaN if that is not inside its gap. */
static double meeting_point(const jf_model *model, const jf_probe *left, const jf_probe *right) {
    const double from = jf_x(model, left->sample);
    const double to = jf_x(model, right->sample);
    const double step = model->samples[right->sample].step;
    const double share = (right->mean[0] - step * right->mean[1] - left->mean[0]) /
                         (step * (left->mean[1] - right->mean[1]));
    const double x = from + (to - from) * share;
    return x > from && x < to ? x : NAN;
}

/* Each side goes on to the jump along its tangent, or through a hole at its level. */
static void cross_jump(placing *self, const jf_probe *probe, double closest) {
    const jf_model *model = self->smoother->model;
    const size_t i = probe->sample;
    const double x = self->locations[self->jump_count];
    const bool far = is_hole(self, &model->samples[i]);
    const jf_node own = jf_node_from(model, probe, jf_x(model, i));
    jf_node left = jf_node_from(model, probe - 1, far ? jf_x(model, i - 1) : x);
    jf_node right = far ? own : jf_node_from(model, probe, x);
    const jf_event *event = jf_event_at(model, i);
    const double prior = event->variance + event->bend * jf_play_of_a_bend(&model->samples[i]);
    const double info = jf_score_at(self->smoother, i)->level_info * model->variance;
    self->sizes[self->jump_count] = right.value - left.value;
    self->size_variances[self->jump_count++] =
        far ? left.variance + right.variance : prior * jf_max(1 - prior * info, 0);
    if (far) {
        add_node(self, left, DBL_MIN, true);
        self->nodes[self->node_count - 1].straight = true;
        left.slope = right.slope = 0;
    }
    left.x = right.x = x;
    right.jump = true;
    right.straight = far && x < own.x;
    add_node(self, left, far ? 0 : closest, true);
    self->nodes[self->node_count++] = right;
    add_node(self, own, far ? DBL_MIN : closest, far || i + 1 == model->track->count);
}

static void cross_kink(placing *self, const jf_probe *probe, double x, double closest) {
    const jf_model *model = self->smoother->model;
    jf_node left = jf_node_from(model, probe - 1, x);
    jf_node right = jf_node_from(model, probe, x);
    left.value = right.value = (left.value + right.value) / 2;
    add_node(self, left, closest, true);
    self->nodes[self->node_count++] = right;
}

/* Adds the nodes from just after one probe to the next. */
static void cross(placing *self, const jf_probe *probe) {
    const jf_model *model = self->smoother->model;
    const size_t i = probe->sample;
    const jf_sample *sample = &model->samples[i];
    const jf_event *event = jf_event_at(model, i);
    const double closest = JF_CLOSEST_NODES * model->track->x_unit / sample->pace;
    const jf_node own = jf_node_from(model, probe, jf_x(model, i));
    const double kink = event->bend > 0 ? meeting_point(model, probe - 1, probe) : 0;
    if (event->pinned) {
        cross_jump(self, probe, closest);
    } else if (event->variance > 0 || isnan(kink) || is_hole(self, sample)) {
        add_node(self, jf_node_from(model, probe - 1, jf_x(model, i - 1)), DBL_MIN, true);
        end_piece(self);
        jf_node *previous = &self->nodes[self->node_count - 1];
        bridge(self, sample, previous, &own);
        previous->straight |= event->variance > 0 || event->bend > 0;
        self->nodes[self->node_count++] = own;
        end_piece(self);
    } else {
        if (event->bend > 0) {
            cross_kink(self, probe, kink, closest);
        } else if (i > 0 && sample->regime != sample[-1].regime) {
            add_node(self, jf_node_from(model, probe - 1, jf_x(model, i - 1)), closest, true);
            end_piece(self);
        }
        add_node(self, own, closest, i + 1 == model->track->count);
    }
}

static void list_nodes(placing *self) {
    const jf_smoother *smoother = self->smoother;
    const jf_model *model = smoother->model;
    const jumpfit_series *series = model->track->series;
    const jf_probe *last = &smoother->probes[smoother->probe_count - 1];
    self->lowest = INFINITY;
    self->highest = -INFINITY;
    for (const jf_probe *probe = smoother->probes; probe <= last; probe++) {
        self->lowest = jf_min(probe->mean[0], self->lowest);
        self->highest = jf_max(probe->mean[0], self->highest);
    }
    self->nodes[self->node_count++] = jf_node_from(model, smoother->probes, series->x[0]);
    for (const jf_probe *probe = smoother->probes; probe <= last; probe++)
        cross(self, probe);
    add_node(self, jf_node_from(model, last, series->x[series->count - 1]), DBL_MIN, true);
}

/* Where the slope breaks too, a jump's size depends on its place in the gap. */
static void measure_sizes_at(jf_model *model, const double *locations) {
    for (size_t i = 1; i < model->track->count; i++) {
        jf_event *event = &model->events[model->samples[i].slot];
        if (event->pinned)
            event->lever =
                (float)((jf_x(model, i) - *locations++) / (jf_x(model, i) - jf_x(model, i - 1)));
    }
}

jumpfit_status jf_place_nodes(jf_smoother *smoother, const double *locations, jf_pool *pool,
                              jf_nodes *nodes) {
    placing self = {.smoother = smoother, .locations = locations};
    measure_reaches(&self);
    smoother->probe_count = place_probes(&self, NULL);
    smoother->probes = JF_NEW(pool, jf_probe, smoother->probe_count);
    self.nodes = JF_NEW(pool, jf_node, smoother->probe_count + 3 * self.interruptions + 2);
    self.sizes = JF_NEW(pool, double, smoother->model->slots);
    self.size_variances = JF_NEW(pool, double, smoother->model->slots);
    JF_TRY(jf_pool_status(pool));
    place_probes(&self, smoother->probes);
    measure_sizes_at(smoother->model, locations);
    jf_smooth(smoother);
    list_nodes(&self);
    *nodes =
        (jf_nodes){self.nodes, self.node_count, self.sizes, self.size_variances, self.jump_count};
    return JUMPFIT_OK;
}

/* The level that the samples from `*i` to the next pinned jump are all on, or 0. Moves past them.
 */
static int level_of_piece(const jf_model *model, size_t *i) {
    int level = model->samples[*i].level;
    while (++*i < model->track->count && !jf_event_at(model, *i)->pinned)
        level =
            model->samples[*i].level == level || model->samples[*i].label == JF_WILD ? level : 0;
    return level;
}

void jf_share_levels(const jf_model *model, const jf_nodes *nodes) {
    double precisions[JF_MOST_LEVELS + 1] = {0};
    double sums[JF_MOST_LEVELS + 1] = {0};
    if (model->samples->level == 0)
        return;
    for (size_t k = 0, i = 0; k < nodes->count; k++)
        if (k == 0 || nodes->each[k].jump) {
            const int level = level_of_piece(model, &i);
            const double precision = 1 / jf_max(nodes->each[k].variance, 1 / JF_LOUDEST);
            precisions[level] += precision;
            sums[level] += precision * nodes->each[k].value;
        }
    int level = 0;
    for (size_t k = 0, i = 0, jump = 0; k < nodes->count; k++) {
        jf_node *node = &nodes->each[k];
        level = k == 0 || node->jump ? level_of_piece(model, &i) : level;
        if (level > 0) {
            node->value = sums[level] / precisions[level];
            node->variance = 1 / precisions[level];
        }
        if (node->jump) {
            nodes->sizes[jump] = node->value - node[-1].value;
            nodes->size_variances[jump++] = node->variance + node[-1].variance;
        }
    }
}
