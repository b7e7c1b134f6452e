#include "example.h"

#include "core/random.h"

const jf_dynamics forms[FORMS] = {
    {JF_FLAT, JF_WHITE, 0, 0, 0, 0, 0},           {JF_BENDING, JF_WHITE, -2, 0, 0, 0, 0},
    {JF_CURVING, JF_WHITE, -2.5, 0, 0, 0, 0},     {JF_FLAT, JF_FADING, 0, 0.5, 1.4, 0, 0},
    {JF_BENDING, JF_FADING, -3, 0, 0.5, 0, 0},    {JF_CURVING, JF_FADING, -3, -0.3, 0.7, 0, 0},
    {JF_BENDING, JF_FLICKER, -4, 0, 0.1, 0.2, 0}, {JF_BENDING, JF_RINGING, -3, 0.3, 0.2, -0.6, 0}};

struct example example;

static void make_series(double wave) {
    jf_random random = jf_random_stream(11, 0);
    double x[COUNT];
    double y[COUNT];
    double weights[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const double gap = jf_random_uniform(&random, 0.3, 1.7) * (i < COUNT / 3 ? 0.4 : 1);
        x[i] = i == 0 ? 3 : x[i - 1] + (i % 8 == 7 ? 0 : gap);
        const double phase = 2 * M_PI * x[i] / EXAMPLE_PERIOD;
        y[i] = 0.05 * x[i] + 6 * (i >= JUMP) - 4 * (i >= BENT_JUMP) + 9 * (i == WILD) +
               wave * (sin(phase + 1) + 0.7 * cos(2 * phase)) + jf_random_normal(&random);
        weights[i] = jf_random_uniform(&random, 0.5, 2);
    }
    assert_ok(jumpfit_series_create(x, y, weights, COUNT, &example.series));
}

void make_example(int form, double wave) {
    jf_pool_free(&example.pool);
    jumpfit_series_free(example.series);
    example = (struct example){0};
    make_series(wave);
    jf_model *model = &example.model;
    example.track.series = example.series;
    assert_ok(jf_lay_track(&example.track, &example.pool));
    assert_ok(jf_create_model(&example.track, &example.pool, model));
    assert_ok(jf_smoother_create(model, &example.pool, &example.smoother));
    ck_assert_uint_eq(example.track.count, COUNT);
    model->dynamics = forms[form];
    model->variance = 0.6;
    model->regimes[1] = (jf_regime){0.01, 0, 1};
    model->regimes[2] = (jf_regime){1, form == 0 || form == 3 ? 0 : 0.2, 0};
    for (size_t i = 0; i < COUNT; i++) {
        model->samples[i].loudness = i < 24 ? 1.25F : 2.5F;
        model->samples[i].regime = i >= 4 && i < 10 ? 1 : i >= 34 && i < 40 ? 2 : 0;
    }
    jf_set_label(model, WILD, JF_WILD);
    jf_set_label(model, COUNT - 1, JF_WILD);
    jf_set_event(model, JUMP, jf_jump_event(model, JUMP, 3, 1));
    jf_event bent = jf_jump_event(model, BENT_JUMP, -2, 1);
    bent.bend = model->dynamics.trend == JF_FLAT ? 0 : 0.1;
    bent.lever = 0.25F;
    jf_set_event(model, BENT_JUMP, bent);
    jf_set_event(model, KINK, (jf_event){.bend = 3 * bent.bend, .lever = 0.5F});
}
