#include "nn/file.h"

#include "core/status.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_NAME_CLASHES = 1000 };

/* Fails with the cause in errno. */
static jumpfit_status refuse(const char *action, const char *path) {
    char cause[128] = "";
    (void)strerror_r(errno, cause, sizeof cause);
    return JF_FAIL(JUMPFIT_ERROR_FILE, "cannot %s '%.300s': %s", action, path, cause);
}

static jumpfit_status require_regular(const struct stat *facts, const char *path) {
    if (!S_ISREG(facts->st_mode))
        return JF_FAIL(JUMPFIT_ERROR_FILE, "'%.300s' is not a regular file", path);
    return JUMPFIT_OK;
}

static jumpfit_status read_all(int file, const char *path, size_t limit, jf_pool *pool,
                               char **bytes, size_t *size) {
    struct stat facts;
    if (fstat(file, &facts) != 0)
        return refuse("read", path);
    JF_TRY(require_regular(&facts, path));
    if (facts.st_size > (off_t)limit)
        return JF_FAIL(JUMPFIT_ERROR_LIMIT, "'%.300s' has %lld bytes; the limit is %zu", path,
                       (long long)facts.st_size, limit);
    const size_t expected = (size_t)facts.st_size;
    *bytes = JF_NEW(pool, char, expected);
    JF_TRY(jf_pool_status(pool));
    for (*size = 0; *size < expected;) {
        const ssize_t got = read(file, *bytes + *size, expected - *size);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return refuse("read", path);
        *size += got > 0 ? (size_t)got : 0;
    }
    return JUMPFIT_OK;
}

jumpfit_status jf_read_file(const char *path, size_t limit, jf_pool *pool, char **bytes,
                            size_t *size) {
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a pipe must not block */
    if (file < 0)
        return refuse("read", path);
    const jumpfit_status status = read_all(file, path, limit, pool, bytes, size);
    close(file);
    return status;
}

/* The length of the path up to and with its last slash. */
static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* Replaces what follows the first `kept` characters of a path of capacity PATH_MAX. */
static bool set_tail(char *path, size_t kept, const char *tail) {
    errno = ENAMETOOLONG;
    return (size_t)snprintf(path + kept, PATH_MAX - kept, "%s", tail) < PATH_MAX - kept;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(const char *path, char *target) {
    if (!set_tail(target, 0, path))
        return false;
    for (int followed = 0; followed < MOST_LINKS; followed++) {
        char link[PATH_MAX];
        const ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            return errno == EINVAL || errno == ENOENT;
        link[length] = '\0';
        if (!set_tail(target, link[0] == '/' ? 0 : folder_length(target), link))
            return false;
    }
    errno = ELOOP;
    return false;
}

/* Not mkstemp, whose mode ignores the umask. */
static int create_beside(const char *target, mode_t mode, char *temporary) {
    static atomic_uint serial;
    for (int attempt = 0; attempt < MOST_NAME_CLASHES; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".jumpfit-%ld-%u.tmp", (long)getpid(),
                       atomic_fetch_add(&serial, 1));
        if (!set_tail(temporary, 0, target) || !set_tail(temporary, folder_length(target), name))
            return -1;
        const int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
    return -1;
}

static bool write_and_close(int file, const char *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        const ssize_t put = write(file, bytes + done, size - done);
        if (put < 0 && errno != EINTR)
            break;
        done += put > 0 ? (size_t)put : 0;
    }
    const bool flushed = done == size && fsync(file) == 0;
    return close(file) == 0 && flushed;
}

/* Makes the rename durable where the system allows; either way one whole file survives. */
static void flush_folder(char *target) {
    const int folder =
        set_tail(target, folder_length(target), ".") ? open(target, O_RDONLY | O_CLOEXEC) : -1;
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

/* Only a privileged process may keep the owner, and some file systems have no modes. */
static void inherit_access(int file, const struct stat *old) {
    const bool same_group =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    fchmod(file, old->st_mode & (same_group ? 0777 : 0707));
}

jumpfit_status jf_replace_file(const char *path, const char *bytes, size_t size) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists)
        JF_TRY(require_regular(&old, path));
    char target[PATH_MAX];
    if (!follow_links(path, target) || (exists && access(target, W_OK) != 0))
        return refuse("write", path);
    char temporary[PATH_MAX];
    const int file = create_beside(target, exists ? 0600 : 0666, temporary);
    if (file < 0)
        return refuse("write", path);
    if (exists)
        inherit_access(file, &old);
    if (!write_and_close(file, bytes, size) || rename(temporary, target) != 0) {
        const jumpfit_status status = refuse("write", path);
        unlink(temporary);
        return status;
    }
    flush_folder(target);
    return JUMPFIT_OK;
}
