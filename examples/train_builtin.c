/* Trains the network detector and saves it. docs/network.md has the two commands that made the
 * built-in weights.
 *
 *     train_builtin OUTPUT WIDTH STEPS BATCH_SIZE LEARNING_RATE SEED [MODEL_TO_START_FROM]
 */
#include <jumpfit/jumpfit.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const jumpfit_option settings[] = {JUMPFIT_OPTION_WIDTH, JUMPFIT_OPTION_STEPS,
                                          JUMPFIT_OPTION_BATCH_SIZE, JUMPFIT_OPTION_LEARNING_RATE,
                                          JUMPFIT_OPTION_SEED};
enum { SETTINGS = sizeof settings / sizeof *settings, FIRST_SETTING = 2 };

static int show_progress(double fraction, double loss, void *user_data) {
    int *shown = user_data;
    const int percent = (int)(100 * fraction);
    if (percent > *shown)
        (void)fprintf(stderr, "%3d%%  loss %.4f\n", percent, loss);
    *shown = percent;
    return 0;
}

/* NaN, which every option refuses, unless the whole text is a number. */
static double number(const char *text) {
    char *end;
    const double value = strtod(text, &end);
    return end == text || *end ? NAN : value;
}

int main(int argc, char **argv) {
    const int needed = FIRST_SETTING + SETTINGS;
    if (argc != needed && argc != needed + 1) {
        (void)fputs(
            "usage: train_builtin OUTPUT WIDTH STEPS BATCH_SIZE LEARNING_RATE SEED [START]\n",
            stderr);
        return 2;
    }
    jumpfit_options *options = NULL;
    jumpfit_model *start = NULL;
    jumpfit_model *model = NULL;
    int shown = 0;
    int failed = jumpfit_options_create(&options) ||
                 jumpfit_options_set_progress(options, show_progress, &shown);
    for (int k = 0; k < SETTINGS && !failed; k++)
        failed = jumpfit_options_set(options, settings[k], number(argv[FIRST_SETTING + k]));
    if (!failed && argc > needed)
        failed =
            jumpfit_model_load(argv[needed], &start) || jumpfit_options_set_model(options, start);
    failed = failed || jumpfit_train(options, &model) || jumpfit_model_save(model, argv[1]);
    if (failed)
        (void)fprintf(stderr, "train_builtin: %s\n", jumpfit_error_message());
    jumpfit_model_free(model);
    jumpfit_model_free(start);
    jumpfit_options_free(options);
    return failed;
}
