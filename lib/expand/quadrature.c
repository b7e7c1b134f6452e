/* Expanding a function: its Hermite moments by adaptive Clenshaw-Curtis quadrature.
 *
 * Gauss-Hermite rules converge slowly on anything but entire functions, so the axis
 * t = (x - center) / sigma is cut into panels, and the panel with the largest error is halved until
 * the total is small. The rule includes both ends of a panel, so no jump can hide from it. All
 * moments are always computed, which makes them the same to the last bit for every degree. */
#include "core/order.h"
#include "core/pool.h"
#include "core/status.h"
#include "expand/expansion.h"

#include <float.h>
#include <math.h>

enum {
    INTERVALS = 32, /* of the fine rule; the coarse one takes every other node */
    NODES = INTERVALS + 1,
    MAX_PANELS = 4096,
    LEAST_REACH = 12, /* in sigmas */
    MOST_REACH = 37   /* where the Gaussian underflows */
};

/* Panels start off the center, where functions such as sin(x) / x are often undefined. */
#define FIRST_EDGE 0.3819660112501051
/* Both relative to the size of the integrand. The second is for functions with coarse rounding,
 * on which refinement never ends. */
#define WANTED_ERROR 1e-14
#define TOLERATED_ERROR 1e-6

typedef struct panel {
    double left, right;
    double moments[JF_MAX_TERMS];
    double error;    /* the largest difference between the two rules */
    double size;     /* the largest integral of an integrand's magnitude */
    double rounding; /* what the last bit of the function's values can add */
} panel;

typedef struct quadrature {
    jf_pool pool;
    jumpfit_function function;
    void *user_data;
    const jumpfit_expansion *basis;
    double offset; /* a value of the function, taken out so that it cannot round the rest away */
    double nodes[NODES], fine[NODES], coarse[NODES]; /* on [0, 1] */
    panel **panels;
    size_t count;
} quadrature;

/* The Clenshaw-Curtis weight of node j among n + 1 on [0, 1], for even n. */
static double rule_weight(const double *cosines, size_t n, size_t j) {
    double sum = 1;
    for (size_t k = 1; 2 * k <= n; k++) {
        const size_t turn = 2 * k * j * (INTERVALS / n) % (2 * (size_t)INTERVALS);
        const double cosine = cosines[jf_min_size(turn, 2 * (size_t)INTERVALS - turn)];
        sum -= (2 * k == n ? 1 : 2) * cosine / (double)(4 * k * k - 1);
    }
    return (j == 0 || j == n ? 0.5 : 1) * sum / (double)n;
}

static void make_rules(quadrature *q) {
    double cosines[NODES];
    for (size_t j = 0; j < NODES; j++)
        cosines[j] = cos(M_PI * (double)j / INTERVALS);
    for (size_t j = 0; j < NODES; j++) {
        q->nodes[j] = (1 - cosines[j]) / 2;
        q->fine[j] = rule_weight(cosines, INTERVALS, j);
        q->coarse[j] = j % 2 ? 0 : rule_weight(cosines, INTERVALS / 2, j / 2);
    }
}

static jumpfit_status sample(const quadrature *q, const double *t, size_t count, double *values) {
    double x[NODES];
    for (size_t j = 0; j < count; j++) {
        x[j] = q->basis->center + q->basis->sigma * t[j];
        values[j] = NAN;
    }
    if (q->function(x, count, values, q->user_data))
        return JF_FAIL(JUMPFIT_CANCELLED, "cancelled by the function");
    for (size_t j = 0; j < count; j++)
        if (!(fabs(values[j]) <= JUMPFIT_MAX_MAGNITUDE))
            return JF_FAIL(JUMPFIT_ERROR_DATA,
                           "the function is %g at x = %.15g, %.3g sigma from the center; it must "
                           "be finite and within %g there",
                           values[j], x[j], fabs(t[j]), JUMPFIT_MAX_MAGNITUDE);
    return JUMPFIT_OK;
}

static void add_moment(const quadrature *q, const double *integrand, size_t k, panel *part) {
    double fine = 0;
    double coarse = 0;
    double size = 0;
    for (size_t j = 0; j < NODES; j++) {
        fine += q->fine[j] * integrand[j];
        coarse += q->coarse[j] * integrand[j];
        size += q->fine[j] * fabs(integrand[j]);
    }
    part->moments[k] = fine;
    part->error = jf_max(fabs(fine - coarse), part->error);
    part->size = jf_max(size, part->size);
}

static jumpfit_status integrate(const quadrature *q, double left, double right, panel *part) {
    double t[NODES];
    double values[NODES];
    for (size_t j = 0; j < NODES; j++)
        t[j] = left + (right - left) * q->nodes[j];
    JF_TRY(sample(q, t, NODES, values));
    *part = (panel){.left = left, .right = right};
    double current[NODES];
    double previous[NODES] = {0};
    for (size_t j = 0; j < NODES; j++) {
        const double weight = (right - left) * exp(-t[j] * t[j] / 2) / sqrt(2 * M_PI);
        current[j] = weight * (values[j] - q->offset);
        part->rounding += DBL_EPSILON * q->fine[j] * weight * fabs(values[j]);
    }
    const double *norm = q->basis->norm;
    add_moment(q, current, 0, part);
    for (size_t k = 1; k < JF_MAX_TERMS; k++) {
        const double inverse = 1 / norm[k];
        for (size_t j = 0; j < NODES; j++) {
            const double next = (t[j] * current[j] - norm[k - 1] * previous[j]) * inverse;
            previous[j] = current[j];
            current[j] = next;
        }
        add_moment(q, current, k, part);
    }
    return JUMPFIT_OK;
}

static jumpfit_status add_panel(quadrature *q, double left, double right) {
    panel *part = JF_NEW(&q->pool, panel, 1);
    if (!part)
        return JF_OUT_OF_MEMORY;
    q->panels[q->count++] = part;
    return integrate(q, left, right, part);
}

/* Sums the error, size and rounding of all panels. */
static panel survey(const quadrature *q, panel **worst) {
    panel total = {0};
    *worst = q->panels[0];
    for (size_t p = 0; p < q->count; p++) {
        total.error += q->panels[p]->error;
        total.size += q->panels[p]->size;
        total.rounding += q->panels[p]->rounding;
        if (q->panels[p]->error > (*worst)->error)
            *worst = q->panels[p];
    }
    return total;
}

/* Lays panels outwards on both sides until the outermost add nothing. */
static jumpfit_status cover_axis(quadrature *q) {
    double size = 0;
    for (int reach = 1; reach <= MOST_REACH; reach++) {
        JF_TRY(add_panel(q, FIRST_EDGE - reach, FIRST_EDGE - reach + 1));
        JF_TRY(add_panel(q, FIRST_EDGE + reach - 1, FIRST_EDGE + reach));
        const double outermost = q->panels[q->count - 2]->size + q->panels[q->count - 1]->size;
        size += outermost;
        if (reach >= LEAST_REACH && outermost <= 100 * WANTED_ERROR * size)
            return JUMPFIT_OK;
    }
    return JF_FAIL(JUMPFIT_ERROR_NUMERIC,
                   "the function grows faster than the weight falls with sigma %g; narrow sigma",
                   q->basis->sigma);
}

static jumpfit_status refine(quadrature *q, double *error) {
    panel *worst;
    panel total = survey(q, &worst);
    while (total.error > WANTED_ERROR * total.size + total.rounding && q->count < MAX_PANELS) {
        const double middle = (worst->left + worst->right) / 2;
        if (middle <= worst->left || middle >= worst->right)
            break;
        JF_TRY(add_panel(q, middle, worst->right));
        JF_TRY(integrate(q, worst->left, middle, worst));
        total = survey(q, &worst);
    }
    if (!(total.error <= TOLERATED_ERROR * total.size + 4 * total.rounding))
        return JF_FAIL(JUMPFIT_ERROR_NUMERIC,
                       "the quadrature does not converge: the function is too rough near x = %.9g",
                       q->basis->center + q->basis->sigma * worst->left);
    *error = total.error + total.rounding + 4 * DBL_EPSILON * total.size;
    return JUMPFIT_OK;
}

static jumpfit_status project(quadrature *q, jumpfit_expansion *draft) {
    q->panels = JF_NEW(&q->pool, panel *, MAX_PANELS);
    if (!q->panels)
        return JF_OUT_OF_MEMORY;
    make_rules(q);
    JF_TRY(sample(q, (double[]){FIRST_EDGE}, 1, &q->offset));
    JF_TRY(cover_axis(q));
    double error;
    JF_TRY(refine(q, &error));

    jf_taylor_table table;
    jf_expansion_taylor(draft, 0, draft->terms, &table);
    for (size_t k = 0; k < draft->terms; k++) {
        for (size_t p = q->count; p-- > 0;)
            draft->orthogonal[k] += q->panels[p]->moments[k];
        for (size_t m = 0; m <= k; m++)
            draft->errors[m] += error * fabs(table.of[k][m]);
    }
    draft->orthogonal[0] += q->offset;
    return jf_expansion_finish(draft);
}

jumpfit_status jumpfit_expand_function(jumpfit_function function, void *user_data, double center,
                                       double sigma, int degree, jumpfit_expansion **expansion) {
    JF_REQUIRE(expansion);
    *expansion = NULL;
    JF_REQUIRE(function);
    jumpfit_expansion draft;
    JF_TRY(jf_expansion_start(center, sigma, degree, &draft));
    if (sigma < 1e3 * DBL_EPSILON * fabs(center))
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT,
                       "sigma is %g, which is lost in the rounding of the center %.17g", sigma,
                       center);
    for (size_t k = 0; k < JF_MAX_TERMS; k++)
        draft.norm[k] = sqrt((double)k);
    quadrature q = {.function = function, .user_data = user_data, .basis = &draft};
    const jumpfit_status status = project(&q, &draft);
    jf_pool_free(&q.pool);
    return status == JUMPFIT_OK ? jf_expansion_publish(&draft, expansion) : status;
}
