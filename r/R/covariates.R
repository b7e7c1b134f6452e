# Covariates as a matrix of numbers, with the design that makes the same columns of new data.

# From the argument `covariates`: a vector, a matrix, a data frame or a list of columns.
read_covariates <- function(table) {
  if (is.null(table)) return(NULL)
  if (!is.atomic(table) && !is.list(table)) {
    stop_data("covariates is %s; it must be a vector, a matrix or a data frame", described(table))
  }
  columns <- if (has_columns(table)) columns_of(table) else list(table)
  if (!length(columns)) return(NULL)
  names(columns) <- make.unique(names_or_numbers(columns, "covariate"))
  rows <- vapply(columns, NROW, 0)
  if (any(rows != rows[1])) {
    stop_data("the covariates differ in length: %s", toString(paste(names(rows), "has", rows)))
  }
  sum_of_names <- Reduce(function(a, b) call("+", a, b), lapply(names(columns), as.name))
  formula <- stats::as.formula(call("~", sum_of_names), baseenv())
  for (name in names(columns)) require_covariate(columns[[name]], name)
  covariates_of_frame(model_frame(formula, columns), x_terms = 0)
}

# Missing values stay, so that rows keep their numbers.
model_frame <- function(formula, data) {
  stats::model.frame(formula, data, na.action = stats::na.pass, drop.unused.levels = TRUE)
}

require_covariate <- function(column, name) {
  if (!typeof(column) %in% c("double", "integer", "logical", "character")) {
    stop_data(
      "covariate %s is of class %s; it must hold numbers or categories", quoted(name),
      class(column)[1]
    )
  }
  if (!is.numeric(column) && length(unique(column[!is.na(column)])) < 2) {
    stop_data("covariate %s is constant, so its effect cannot be told from the level", quoted(name))
  }
}

# The terms of a model frame after the first `x_terms`.
covariates_of_frame <- function(frame, x_terms) {
  terms <- stats::delete.response(attr(frame, "terms"))
  # The curve has a level of its own, so a factor always goes without its first category.
  attr(terms, "intercept") <- 1L
  design <- list(terms = terms, x_terms = x_terms)
  matrix <- NULL
  if (length(labels(terms)) > x_terms) {
    design$levels <- stats::.getXlevels(attr(frame, "terms"), frame)
    whole <- stats::model.matrix(terms, frame)
    design$contrasts <- attr(whole, "contrasts")
    matrix <- covariate_columns(whole, design)
  }
  list(matrix = matrix, design = design)
}

covariate_columns <- function(whole, design) {
  matrix <- whole[, attr(whole, "assign") > design$x_terms, drop = FALSE]
  dimnames(matrix) <- list(NULL, gsub("`", "", colnames(matrix), fixed = TRUE))
  matrix
}

# The x and the covariates in a data frame of new rows.
read_new_rows <- function(samples, data) {
  design <- samples$design
  x_terms <- design$x_terms %||% 0
  if (!x_terms) require_column(quote(x), data)
  if (!length(labels(design$terms))) return(list(x = data[["x"]]))
  # Otherwise model.frame() would take a variable of that name from the formula's surroundings.
  for (variable in as.list(attr(design$terms, "variables"))[-1]) require_column(variable, data)
  frame <- stats::model.frame(design$terms, data, na.action = stats::na.pass, xlev = design$levels)
  rows <- list(x = if (x_terms) frame[[1]] else data[["x"]])
  if (!is.null(samples$covariates)) {
    # Of x, only the number of its columns matters here, and text would make several.
    if (x_terms) frame[[1]] <- as_numbers(samples$axis, frame[[1]], "newdata's x")
    whole <- stats::model.matrix(design$terms, frame, contrasts.arg = design$contrasts)
    rows$covariates <- covariate_columns(whole, design)
    if (!identical(colnames(rows$covariates), colnames(samples$covariates))) {
      stop_data("the covariates in newdata are not of the same types as those of the fit")
    }
  }
  rows
}

require_column <- function(variable, data) {
  if (!any(all.vars(variable) %in% names(data))) {
    stop_data("newdata has no column %s", quoted(all.vars(variable)[1]))
  }
}

# What each row's covariates add to the curve, which holds at their means.
covariate_part <- function(effects, covariates) {
  if (is.null(covariates)) return(0)
  drop((covariates - rep(effects$mean, each = nrow(covariates))) %*% effects$value)
}
