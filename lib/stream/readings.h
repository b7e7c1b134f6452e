/* The resolution of a stream's readings, and which repeats of a reading bring news. */
#ifndef JF_STREAM_READINGS_H
#define JF_STREAM_READINGS_H

#include <stdbool.h>

typedef struct jf_readings {
    double last, change; /* the latest reading, and how it differed from the one before */
    double run;          /* of equal readings, up to the latest */
    double hold;         /* the usual length of a run, where that is short enough for a hold */
    double chance;       /* that rounding alone makes the present run */
    double finest[2];    /* the least change in this block of changes, and in the one before */
    double changes;      /* in this block */
    double is_level;     /* 1 once the present run has proved to be a level */
    double repeats;      /* 1 once a reading or a change came twice in a row */
    double flickers;     /* 1 once a run was too short for a level */
} jf_readings;

jf_readings jf_first_reading(double y);

/* The resolution. It is 0 while rounding has left no trace, and while the changes might as well be
 * jumps between exact levels. */
static inline double jf_quantum(const jf_readings *readings) {
    const double *finest = readings->finest;
    return readings->repeats * readings->flickers * (finest[0] < finest[1] ? finest[0] : finest[1]);
}

/* Takes a reading that differs from the last. */
void jf_note_change(jf_readings *readings, double y);

/* Takes one that equals the last, and tells whether that is news. `astray` says that the reading
 * lies far from the curve. */
bool jf_note_repeat(jf_readings *readings, double noise, bool astray);

#endif
