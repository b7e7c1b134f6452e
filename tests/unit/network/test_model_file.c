#include "network/model.h"
#include "support/runner.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ROOM = 1 << 16, PATH_ROOM = 64 };
static char bytes[ROOM];

static jumpfit_model *small_model(void) {
    jumpfit_model *model;
    assert_ok(jumpfit_model_load("tests/models/detector-v1.safetensors", &model));
    return model;
}

static size_t encode(void) {
    jumpfit_model *model = small_model();
    size_t size;
    assert_ok(jumpfit_model_save_memory(model, bytes, ROOM, &size));
    jumpfit_model_free(model);
    return size;
}

START_TEST(refuses_every_truncation) {
    const size_t size = encode();
    jumpfit_model *model;
    for (size_t cut = 0; cut < size; cut += 1 + cut / 10)
        assert_refused(jumpfit_model_load_memory(bytes, cut, &model), JUMPFIT_ERROR_FORMAT,
                       "truncated");
    assert_refused(jumpfit_model_load_memory(bytes, size + 4, &model), JUMPFIT_ERROR_FORMAT,
                   "no tensor");
    ck_assert_ptr_null(model);
}
END_TEST

static const struct {
    const char *old, *new, *cause;
} edits[] = {
    {"{\"__meta", "[\"__meta", "not a safetensors"},
    {"\"kind\":", "\"kind\";", "not valid JSON"},
    {"\"kind\"", "\"sort\"", "not a jumpfit model"},
    {"detector", "defector", "kind 'defector'"},
    {"version\":\"1", "version\":\"2", "format_version is '2'"},
    {"width\":\"8", "width\":\"x", "width is 'x'"},
    {"width\":\"8", "width\":\"6", "multiple of 4"},
    {"depth\":\"10", "depth\":\"32", "call for"},
    {"conv5.0.bias", "conv3.0.bias", "duplicate"},
    {"conv5.0.bias", "conv7.0.bias", "lacks tensor 'conv5.0.bias'"},
    {"F32", "I32", "dtype 'I32'"},
    {"[8,3,4]", "[4,3,8]", "shape"},
    {"[384,400]", "[380,396]", "overlaps"},
    {"[384,400]", "[400,384]", "data_offsets"},
    {"[384,400]", "[-84,400]", "data_offsets"},
    {"[384,400]", "[\"4\",400]", "data_offsets"},
};

START_TEST(names_what_is_wrong_with_a_header) {
    const size_t size = encode();
    char *place = strstr(bytes + sizeof(uint64_t), edits[_i].old);
    ck_assert_ptr_nonnull(place);
    memcpy(place, edits[_i].new, strlen(edits[_i].old));
    jumpfit_model *model;
    assert_refused(jumpfit_model_load_memory(bytes, size, &model), JUMPFIT_ERROR_FORMAT,
                   edits[_i].cause);
}
END_TEST

START_TEST(refuses_bad_values_sizes_and_paths) {
    size_t size = encode();
    const float bad = INFINITY;
    memcpy(bytes + size - sizeof bad, &bad, sizeof bad);
    jumpfit_model *model;
    assert_refused(jumpfit_model_load_memory(bytes, size, &model), JUMPFIT_ERROR_FORMAT,
                   "'conv5.9.bias' is inf");
    assert_refused(jumpfit_model_load_memory(bytes, JUMPFIT_MAX_MODEL_BYTES + 1, &model),
                   JUMPFIT_ERROR_LIMIT, "limit");
    assert_refused(jumpfit_model_load_memory(NULL, size, &model), JUMPFIT_ERROR_ARGUMENT, "NULL");
    assert_refused(jumpfit_model_load("LICENSE", &model), JUMPFIT_ERROR_FORMAT, "LICENSE: not a");
    assert_refused(jumpfit_model_load("absent", &model), JUMPFIT_ERROR_FILE, "absent");
    assert_refused(jumpfit_model_load("tests", &model), JUMPFIT_ERROR_FILE, "regular");
    assert_refused(jumpfit_model_save_memory(NULL, bytes, 10, &size), JUMPFIT_ERROR_ARGUMENT,
                   "capacity");
}
END_TEST

static void assert_holds(const char *path, const jumpfit_model *expected) {
    jumpfit_model *model;
    assert_ok(jumpfit_model_load(path, &model));
    ck_assert_uint_eq(model->parameter_count, expected->parameter_count);
    ck_assert_mem_eq(model->parameters, expected->parameters,
                     model->parameter_count * sizeof(float));
    jumpfit_model_free(model);
}

/* A limit on the size of files stands in for a full disk. */
static jumpfit_status save_without_room(const char *path) {
    struct rlimit limit;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &limit), 0);
    ck_assert(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, limit.rlim_max});
    const jumpfit_status status = jumpfit_model_save(NULL, path);
    setrlimit(RLIMIT_FSIZE, &limit);
    return status;
}

START_TEST(saving_keeps_links_modes_and_on_failure_the_old_file) {
    char folder[] = "/tmp/jumpfit-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(folder));
    char file[PATH_ROOM];
    char link[PATH_ROOM];
    (void)snprintf(file, sizeof file, "%s/file", folder);
    (void)snprintf(link, sizeof link, "%s/link", folder);
    ck_assert_int_eq(symlink("file", link), 0);
    jumpfit_model *model = small_model();
    assert_ok(jumpfit_model_save(NULL, link));
    ck_assert_int_eq(chmod(file, 0640), 0);
    assert_ok(jumpfit_model_save(model, link));
    assert_refused(save_without_room(link), JUMPFIT_ERROR_FILE, "cannot write");
    assert_holds(file, model);
    struct stat facts;
    ck_assert(lstat(link, &facts) == 0 && S_ISLNK(facts.st_mode));
    ck_assert(stat(file, &facts) == 0 && (facts.st_mode & 0777) == 0640);
    assert_refused(jumpfit_model_save(model, folder), JUMPFIT_ERROR_FILE, "regular");
    ck_assert_msg(unlink(link) == 0 && unlink(file) == 0 && rmdir(folder) == 0, "a file is left");
    assert_refused(jumpfit_model_save(model, file), JUMPFIT_ERROR_FILE, file);
    jumpfit_model_free(model);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_test(tests, refuses_every_truncation);
    tcase_add_loop_test(tests, names_what_is_wrong_with_a_header, 0, sizeof edits / sizeof *edits);
    tcase_add_test(tests, refuses_bad_values_sizes_and_paths);
    tcase_add_test(tests, saving_keeps_links_modes_and_on_failure_the_old_file);
}
