/* Rearranging the events and the labels in a window, by their exact log posterior. */
#ifndef JF_SCAN_WINDOW_H
#define JF_SCAN_WINDOW_H

#include "scan/state.h"

/* Values are the log posterior up to a constant of the window. Windows are entered from left to
 * right after jf_refresh. Entering fails only for want of memory. */
bool jf_enter(jf_search *search, size_t begin, size_t end);
void jf_leave(jf_search *search);

/* Renews the scores, and returns the value. */
double jf_value(jf_search *search);

/* Remembers the window's events, labels and fresh scores, and puts them back. */
void jf_keep(jf_search *search);
void jf_restore(jf_search *search);

/* Takes out the wild labels, the kinks and the whole edges in [begin, end), but not the caller's.
 */
void jf_clear(jf_search *search, size_t begin, size_t end);

/* From fresh scores, makes the best change again and again while it gains. Returns the value. */
double jf_grow(jf_search *search, bool jumps);

/* The same without jumps, but only while it could still reach `aim`. */
double jf_grow_towards(jf_search *search, double aim);

/* The samples on each side of an edge among which it could as well lie. */
size_t jf_play(const jf_model *model, size_t i, double size);

#endif
