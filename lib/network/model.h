/* Making the network detector's models, and sharing the built-in one. */
#ifndef JF_NETWORK_MODEL_H
#define JF_NETWORK_MODEL_H

#include "network/layers.h"

/* A model of zeros. Once its parameters are final it needs jf_model_finish. */
jumpfit_status jf_model_create(size_t width, size_t depth, jumpfit_model **model);
jumpfit_status jf_model_finish(jumpfit_model *model);

/* The given model, or for NULL the built-in one. After success, give it back once done. */
jumpfit_status jf_model_borrow(const jumpfit_model *given, const jumpfit_model **model);
void jf_model_give_back(void);

#endif
