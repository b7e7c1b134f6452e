/* Saving over a file, with a fault at each of its system calls in turn: afterwards the file is the
 * whole old one or the whole new one. The linker routes those calls through the __wrap functions.
 */
#include "nn/file.h"
#include "support/runner.h"

#include <dirent.h>
#include <errno.h>
#include <jumpfit/jumpfit.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

ssize_t __real_write(int file, const void *bytes, size_t size);
ssize_t __wrap_write(int file, const void *bytes, size_t size);
int __real_fsync(int file), __wrap_fsync(int file), __real_close(int file), __wrap_close(int file);
int __real_rename(const char *from, const char *to),
    __wrap_rename(const char *from, const char *to);

enum { KINDS = 3, PATH_ROOM = 64 };
typedef enum fault { DISK_FULL, SIGNAL_HANDLED, KILLED } fault;

static const char old_contents[] = "the old file";
static char folder[] = "/tmp/jumpfit-XXXXXX", path[PATH_ROOM];
static fault planned;
static int countdown; /* the call that takes this from 1 to 0 meets the fault */
static bool unflushed;

static bool meets_fault(void) {
    if (countdown <= 0 || --countdown > 0)
        return false;
    if (planned == KILLED)
        (void)raise(SIGKILL);
    errno = planned == DISK_FULL ? ENOSPC : EINTR;
    return true;
}

/* Writes in parts, as the system may. */
ssize_t __wrap_write(int file, const void *bytes, size_t size) {
    unflushed = true;
    return meets_fault() ? -1 : __real_write(file, bytes, size > 500 ? size / 2 : size);
}

static bool meets_lasting_fault(void) { return planned != SIGNAL_HANDLED && meets_fault(); }

int __wrap_fsync(int file) {
    unflushed = false;
    return meets_lasting_fault() ? -1 : __real_fsync(file);
}

int __wrap_close(int file) {
    const int result = __real_close(file);
    return meets_lasting_fault() ? -1 : result;
}

/* Renaming what is not yet on the disk could lose both files in a power cut. */
int __wrap_rename(const char *from, const char *to) {
    return unflushed || meets_lasting_fault() ? -1 : __real_rename(from, to);
}

static const char *const stored[KINDS] = {"tests/models/detector-v1.safetensors",
                                          "tests/models/regressor-v1.safetensors",
                                          "tests/models/forecaster-v1.safetensors"};
static jumpfit_model *model;
static jumpfit_regressor *regressor;
static jumpfit_forecaster *forecaster;

static void set_up(void) {
    ck_assert_ptr_nonnull(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/model", folder);
    assert_ok(jumpfit_model_load(stored[0], &model));
    assert_ok(jumpfit_regressor_load(stored[1], &regressor));
    assert_ok(jumpfit_forecaster_load(stored[2], &forecaster));
}

/* Gives the number of files that were in the folder. */
static int empty_folder(void) {
    DIR *listing = opendir(folder);
    ck_assert_ptr_nonnull(listing);
    int removed = 0;
    for (const struct dirent *entry; (entry = readdir(listing));)
        removed += unlinkat(dirfd(listing), entry->d_name, 0) == 0;
    closedir(listing);
    return removed;
}

static void tear_down(void) { rmdir(folder); }

static jumpfit_status save(int kind, fault chosen, int call) {
    planned = chosen;
    countdown = call;
    return kind == 0   ? jumpfit_model_save(model, path)
           : kind == 1 ? jumpfit_regressor_save(regressor, path)
                       : jumpfit_forecaster_save(forecaster, path);
}

/* Whether the fault was reached; it is called off either way. */
static bool met_fault(void) {
    const bool met = countdown == 0;
    countdown = 0;
    return met;
}

/* Fails unless the file is whole. Saving a stored model reproduces its file. */
static bool holds_new_model(int kind) {
    jf_pool pool = {0};
    char *bytes = NULL, *expected = NULL;
    size_t size = 0, expected_size = 0;
    assert_ok(jf_read_file(path, JUMPFIT_MAX_MODEL_BYTES, &pool, &bytes, &size));
    assert_ok(
        jf_read_file(stored[kind], JUMPFIT_MAX_MODEL_BYTES, &pool, &expected, &expected_size));
    const bool is_new = size == expected_size && memcmp(bytes, expected, size) == 0;
    ck_assert(is_new || (size == sizeof old_contents && memcmp(bytes, old_contents, size) == 0));
    jf_pool_free(&pool);
    return is_new;
}

static void write_old_file(void) {
    assert_ok(jf_replace_file(path, old_contents, sizeof old_contents));
}

START_TEST(a_full_disk_leaves_the_old_file_and_nothing_else) {
    int failures = 0;
    for (int call = 1, met = true; met; call++) {
        write_old_file();
        const jumpfit_status status = save(_i, DISK_FULL, call);
        met = met_fault();
        if (status != JUMPFIT_OK)
            assert_refused(status, JUMPFIT_ERROR_FILE, "No space left");
        failures += status != JUMPFIT_OK;
        ck_assert(holds_new_model(_i) == (status == JUMPFIT_OK));
        ck_assert_int_eq(empty_folder(), 1);
    }
    ck_assert_int_ge(failures, 5);
}
END_TEST

START_TEST(an_interrupted_write_is_resumed) {
    const jumpfit_status status = save(_i, SIGNAL_HANDLED, 2);
    ck_assert(met_fault() && status == JUMPFIT_OK && holds_new_model(_i));
    ck_assert_int_eq(empty_folder(), 1);
}
END_TEST

START_TEST(a_killed_process_leaves_one_whole_file) {
    int old_files = 0;
    for (int call = 1, ending = 1; ending != 0; call++) {
        write_old_file();
        const pid_t child = fork();
        if (child == 0)
            _exit(save(_i, KILLED, call) != JUMPFIT_OK);
        ck_assert_int_eq(waitpid(child, &ending, 0), child);
        ck_assert(ending == 0 ? holds_new_model(_i) : WTERMSIG(ending) == SIGKILL);
        old_files += !holds_new_model(_i);
        empty_folder();
    }
    ck_assert_int_ge(old_files, 5);
}
END_TEST

START_TEST(a_loop_of_links_or_a_missing_file_is_refused) {
    jumpfit_model *loaded = NULL;
    assert_refused(jumpfit_model_load(path, &loaded), JUMPFIT_ERROR_FILE, path);
    ck_assert_int_eq(symlink("model", path), 0);
    assert_refused(jumpfit_model_save(model, path), JUMPFIT_ERROR_FILE, "symbolic links");
    ck_assert_int_eq(empty_folder(), 1);
}
END_TEST

void register_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_loop_of_links_or_a_missing_file_is_refused);
    tcase_add_loop_test(tests, a_full_disk_leaves_the_old_file_and_nothing_else, 0, KINDS);
    tcase_add_loop_test(tests, an_interrupted_write_is_resumed, 0, KINDS);
    tcase_add_loop_test(tests, a_killed_process_leaves_one_whole_file, 0, KINDS);
}
