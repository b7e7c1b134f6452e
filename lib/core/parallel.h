/* A parallel loop on threads that are made and joined inside it, so that fork stays safe. */
#ifndef JF_CORE_PARALLEL_H
#define JF_CORE_PARALLEL_H

#include <jumpfit/options.h>

/* How many workers the options allow for `count` items; at least 1. */
size_t jf_worker_count(const jumpfit_options *options, size_t count);

/* Calls body(item, worker, context) once for each item below `count`. Worker 0 is the calling
 * thread; it also does the share of any thread that the system refuses to start. */
typedef void (*jf_loop_body)(size_t item, size_t worker, void *context);
void jf_parallel_for(size_t count, size_t workers, jf_loop_body body, void *context);

/* The same. While the calling thread waits for the others, it calls `watch` twenty times a second.
 */
typedef void (*jf_loop_watch)(void *context);
void jf_watched_for(size_t count, size_t workers, jf_loop_body body, jf_loop_watch watch,
                    void *context);

#endif
