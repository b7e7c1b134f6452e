/* Reading and replacing whole files. */
#ifndef JF_NN_FILE_H
#define JF_NN_FILE_H

#include "core/pool.h"

/* Reads a regular file of at most `limit` bytes into the pool. */
jumpfit_status jf_read_file(const char *path, size_t limit, jf_pool *pool, char **bytes,
                            size_t *size);

/* Writes beside `path`, flushes and renames, so the old file stays whole until the new one is.
 * Symbolic links are followed and an old file's permissions kept. A file that is read-only or not
 * regular is refused. */
jumpfit_status jf_replace_file(const char *path, const char *bytes, size_t size);

#endif
