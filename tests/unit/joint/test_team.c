/* A search of flat channels in known white noise, where means and enumeration give the answers. */
#include "analysis/channels.h"
#include "core/random.h"
#include "joint/evidence.h"
#include "joint/joint.h"
#include "joint/menu.h"
#include "joint/range.h"
#include "support/runner.h"

enum { CHANNELS = 12, ROWS = 240, FIRST = 80, SECOND = 150 };

static double y[CHANNELS][ROWS];
static jumpfit_options *options;
static jf_channels channels;
static jf_findings findings;
static jf_team *const team = &channels.team;

/* The noise is bounded, so that no sample is wild. One channel lacks every fifth row. */
static void search(void) {
    jf_random random = jf_random_stream(0, 0);
    const double *rows[CHANNELS];
    for (int k = 0; k < CHANNELS; k++) {
        rows[k] = y[k];
        for (int t = 0; t < ROWS; t++)
            y[k][t] = k == 3 && t % 5 == 0
                          ? NAN
                          : sqrt(3) * jf_random_uniform(&random, -1, 1) +
                                (t >= FIRST) * (k % 2 ? 1 : -1) + (t >= SECOND) * (k == 0) * 3;
    }
    channels = (jf_channels){0};
    findings = (jf_findings){0};
    assert_ok(jumpfit_options_create(&options));
    assert_ok(jumpfit_options_set(options, JUMPFIT_OPTION_TREND, JUMPFIT_TREND_FLAT));
    assert_ok(jumpfit_options_set(options, JUMPFIT_OPTION_NOISE, 1));
    assert_ok(jf_read_channels(&(jf_channel_input){NULL, rows, NULL, ROWS, CHANNELS, options},
                               &channels));
    assert_ok(jf_scan_jointly(team, &findings));
    ck_assert_uint_eq(team->jump_count, 2);
}

static void release(void) {
    jf_free_channels(&channels);
    jf_pool_free(&findings.pool);
    jumpfit_options_free(options);
}

static double mean_of(const double *row, size_t begin, size_t end, double *count) {
    double sum = 0;
    *count = 0;
    for (size_t t = begin; t < end; t++) {
        sum += isnan(row[t]) ? 0 : row[t];
        *count += !isnan(row[t]);
    }
    return sum / *count;
}

/* In the channels that have no other jump. */
START_TEST(scores_are_two_sample_tests_without_the_jump) {
    search();
    const jf_shared_jump *jump = &team->jumps[0];
    size_t checked = 0;
    for (size_t k = 0; k < CHANNELS; k++) {
        const jf_channel *channel = &channels.each[k];
        if (channel->hits[team->jumps[1].gap] > JF_MODELLED_HIT / JF_JOINT_RATIO)
            continue;
        ck_assert(jf_is_pooled_flat(channel));
        for (size_t gap = jump->first; gap <= jump->last; gap++, checked++) {
            double before = 0;
            double after = 0;
            const double size = mean_of(y[k], gap, ROWS, &after) - mean_of(y[k], 0, gap, &before);
            const double info = before * after / (before + after);
            ck_assert_double_eq_tol(channel->infos[gap], info, 1e-3);
            ck_assert_double_eq_tol(channel->scores[gap], size * sqrt(info), 1e-3);
        }
    }
    ck_assert_uint_ge(checked, 7);
    release();
}
END_TEST

/* Sums over every kind and every set of channels that could be hit. */
static double enumerate(const jf_shared_jump *jump, size_t gap, double *hits) {
    double total = 0;
    for (int h = 0; h < team->kinds.count; h++) {
        const jf_kind kind = team->kinds.each[h];
        for (unsigned set = 0; set < 1U << CHANNELS; set++) {
            double weight = kind.rate - (h == jump->kind) * jump->certainty;
            for (size_t k = 0; k < CHANNELS; k++) {
                const double square = pow(channels.each[k].votes[gap], 2);
                const double variance =
                    1 + channels.each[k].infos[gap] * team->kinds.variances[kind.size];
                weight *= set >> k & 1
                              ? kind.share * exp((square - square / variance) / 2) / sqrt(variance)
                              : 1 - kind.share;
            }
            total += weight;
            for (size_t k = 0; k < CHANNELS; k++)
                hits[k] += (set >> k & 1) * weight;
        }
    }
    for (size_t k = 0; k < CHANNELS; k++)
        hits[k] /= total;
    return total / ROWS;
}

START_TEST(odds_and_hits_equal_an_enumeration) {
    search();
    for (size_t k = 0; k < CHANNELS; k++)
        for (size_t gap = 0; gap < ROWS; gap++)
            channels.each[k].beliefs[gap] = INFINITY;
    jf_weigh_gaps(team);
    const jf_shared_jump jump = team->jumps[_i];
    jf_weigh_jump(team, &team->jumps[_i]);
    double total = 0;
    for (size_t gap = jump.first; gap <= jump.last; gap++) {
        double hits[CHANNELS] = {0};
        const double odds = enumerate(&jump, gap, hits);
        ck_assert_double_eq_tol(team->odds[gap], log(odds), 1e-3);
        total += odds;
        for (size_t k = 0; gap == jf_likeliest_gap(team, &jump) && k < CHANNELS; k++)
            ck_assert_double_eq_tol(channels.each[k].hits[jump.gap], hits[k], 1e-4);
    }
    ck_assert_double_eq_tol(team->jumps[_i].log_odds, log(total), 1e-3);
    release();
}
END_TEST

START_TEST(a_jump_is_reported_where_it_is_most_probably_close) {
    static const struct {
        double probabilities[12];
        size_t gap;
    } cases[] = {{{0, 0, 0, 0.01, 0.97, 0.01, 0, 0.01, 0, 0, 0, 0}, 4},
                 {{0, 0.35, 0, 0, 0, 0, 0.1, 0.05, 0.2, 0, 0.1, 0.2}, 9},
                 {{0, 0.2, 0.2, 0, 0, 0.01, 0, 0.2, 0, 0.15, 0, 0.24}, 9},
                 {{0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}, 6}};
    double odds[12];
    for (size_t gap = 0; gap < 12; gap++)
        odds[gap] = log(cases[_i].probabilities[gap] + 1e-9);
    ck_assert_uint_eq(jf_central_gap(&(jf_team){.odds = odds},
                                     &(jf_shared_jump){.gap = 1, .first = 1, .last = 11}),
                      cases[_i].gap);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_test(tests, scores_are_two_sample_tests_without_the_jump);
    tcase_add_loop_test(tests, odds_and_hits_equal_an_enumeration, 0, 2);
    tcase_add_loop_test(tests, a_jump_is_reported_where_it_is_most_probably_close, 0, 4);
}
