/* Parsing the header of a model file with cJSON, safely on threads. */
#ifndef JF_NN_JSON_H
#define JF_NN_JSON_H

#include <cJSON.h>
#include <jumpfit/status.h>

/* Spaces may follow the value. The caller deletes *json, also after a failure. */
jumpfit_status jf_parse_json(const char *text, size_t size, cJSON **json);

/* The only way to read a number from that tree. NaN unless it is written in digits alone. */
double jf_json_whole_number(const cJSON *item);

#endif
