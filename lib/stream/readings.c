#include "stream/readings.h"

#include "core/order.h"
#include "stream/tuning.h"

#include <float.h>
#include <math.h>

jf_readings jf_first_reading(double y) {
    return (jf_readings){.last = y, .run = 1, .chance = 1, .finest = {DBL_MAX, DBL_MAX}};
}

void jf_note_change(jf_readings *readings, double y) {
    const double change = y - readings->last;
    /* On a steep slope only the differences between changes are as fine as the resolution. */
    const double second = fabs(change - readings->change);
    const bool is_steady = second <= JF_DIGITS * (fabs(change) + fabs(y));
    const double finest = jf_min(fabs(change), is_steady ? DBL_MAX : second);
    if (++readings->changes > JF_QUANTUM_BLOCK) {
        readings->finest[1] = readings->finest[0];
        readings->finest[0] = DBL_MAX;
        readings->changes = 1;
    }
    readings->finest[0] = jf_min(finest, readings->finest[0]);
    if (is_steady)
        readings->repeats = 1;
    if (readings->run <= 3)
        readings->flickers = 1;
    if (readings->run <= JF_STREAM_HOLD)
        readings->hold = jf_max(readings->run, 0.9 * readings->hold);
    readings->last = y;
    readings->change = change;
    readings->run = readings->chance = 1;
    readings->is_level = 0;
}

/* Rounding repeats a reading with a chance of about quantum / (2 noise). A run too long for that is
 * a held or frozen reading, unless it lies astray and outlasts the holds: then it is a level. */
bool jf_note_repeat(jf_readings *readings, double noise, bool astray) {
    readings->run++;
    readings->repeats = 1;
    if (readings->chance > JF_REPEAT_CHANCE)
        readings->chance *= jf_min(jf_quantum(readings) / (2 * noise), 1);
    if (readings->chance > JF_REPEAT_CHANCE)
        return true;
    if (!astray || readings->run <= readings->hold + 1)
        return false;
    readings->is_level = 1;
    return true;
}
