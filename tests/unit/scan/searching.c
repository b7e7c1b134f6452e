#include "searching.h"

#include "core/random.h"
#include "model/lanes.h"

#include <stdio.h>

double readings[COUNT];
jumpfit_options *settings;
jf_search search;

static jumpfit_series *series;

void make_noise(int seed) {
    jf_random random = jf_random_stream(6, (uint64_t)seed);
    for (size_t i = 0; i < COUNT; i++)
        readings[i] = jf_random_normal(&random);
    jumpfit_options_free(settings);
    assert_ok(jumpfit_options_create(&settings));
}

void add_step(size_t first, double size) {
    for (size_t i = first; i < COUNT; i++)
        readings[i] += size;
}

double reading_unit(void) { return 1 / (search.track.y_unit * series->y_scale); }

void start_search(void) {
    jf_pool_free(&search.pool);
    jumpfit_series_free(series);
    assert_ok(jumpfit_series_create(NULL, readings, NULL, COUNT, &series));
    search = (jf_search){.searching = true, .track = {.series = series, .options = settings}};
    assert_ok(jf_lay_track(&search.track, &search.pool));
    assert_ok(jf_create_model(&search.track, &search.pool, &search.model));
    assert_ok(jf_smoother_create(&search.model, &search.pool, &search.smoother));
    search.scratch = JF_NEW(&search.pool, double, (size_t)JF_SCRATCH_ARRAYS *(COUNT + JF_LANES));
    assert_ok(jf_pool_status(&search.pool));
    search.model.variance = pow(reading_unit(), 2);
    jf_refresh(&search);
}

const char *jump_list(void) {
    static char text[4 * COUNT + 2];
    size_t length = 0;
    text[1] = 0;
    for (size_t i = 1; i < COUNT; i++)
        if (jf_has_jump(&search.model, i))
            length += (size_t)snprintf(text + length, sizeof text - length, " %zu", i);
    return text + 1;
}
