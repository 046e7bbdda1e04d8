# Reading a fitted rpart tree: predictions at any complexity, and the predictors that it uses.

# As predict(prune(fit, cp), newdata) for each of `cuts`, many times faster.
predict_pruned <- function(fit, newdata, cuts, type) {
  nodes <- rpart_nodes(fit, newdata)
  lapply(cuts, function(cp) {
    node_predictions(fit, pruned_nodes(fit$frame, cp)[nodes], type, rownames(newdata))
  })
}

# For each row of `frame`, the row of the leaf that holds it after pruning.
pruned_nodes <- function(frame, cp) {
  ids <- as.numeric(attr(frame, "row.names"))
  parents <- match(ids %/% 2, ids)
  nodes <- seq_along(ids)
  while (length(cut <- which(frame$complexity[parents[nodes]] <= cp))) {
    nodes[cut] <- parents[nodes[cut]]
  }
  nodes
}

node_predictions <- function(fit, nodes, type, row_names) {
  frame <- fit$frame
  classes <- attr(fit, "ylevels")
  if (is.null(classes)) {
    return(setNames(frame$yval[nodes], row_names))
  }
  if (type == "raw") {
    return(factor_from_codes(frame$yval, classes)[nodes])
  }
  # rpart forgets the last classes if they have no rows.
  seen <- (ncol(frame$yval2) - 2L) / 2L
  shares <- matrix(0, nrow(frame), length(classes), dimnames = list(NULL, classes))
  shares[, seq_len(seen)] <- frame$yval2[, 1L + seen + seq_len(seen)]
  `rownames<-`(shares[nodes, , drop = FALSE], row_names)
}

# The row of `fit$frame` at which each row of `newdata` ends.
rpart_nodes <- function(fit, newdata) {
  nodes <- primary_leaves(fit, as_predictors(newdata))
  if (anyNA(nodes)) {
    # Surrogate splits are left to rpart, which here predicts each node's own position.
    check_installed("rpart", "A prediction by surrogate splits")
    fit$frame$yval <- seq_len(nrow(fit$frame))
    undecided <- as.data.frame(with_rpart_names(take_rows(newdata, which(is.na(nodes)))))
    nodes[is.na(nodes)] <- as.integer(predict(fit, undecided, type = "vector"))
  }
  nodes
}

# Where the primary splits alone lead each row; NA where they cannot tell.
primary_leaves <- function(fit, newdata) {
  frame <- fit$frame
  ids <- as.numeric(attr(frame, "row.names"))
  inner <- frame$var != "<leaf>"
  splits <- matrix(NA_real_, 2L, length(ids))
  if (any(inner)) {
    splits[, inner] <- t(fit$splits[first_split_rows(frame)[which(inner)], c("ncat", "index")])
  }
  predictors <- names(fit$ordered)
  nodes <- rbind(match(2 * ids, ids), match(2 * ids + 1, ids), match(frame$var, predictors), splits)
  # rpart may have renamed the columns, but keeps their order.
  levels <- setNames(as.list(attr(fit, "xlevels"))[predictors], column_names(newdata))
  sides <- t(fit$csplit %||% matrix(0, 0L, 0L)) + 0
  columns <- tree_columns(newdata, levels)
  native(rs_rpart_leaves(nodes, sides, columns, threads_for(nrow(newdata), 30)))
}

# `fit$splits` lists, for each inner node, its primary split, its competitors and its surrogates.
split_counts <- function(frame) rbind(frame$var != "<leaf>", frame$ncompete, frame$nsurrogate)

first_split_rows <- function(frame) cumsum(c(1L, colSums(split_counts(frame))))

split_roles <- function(frame) {
  rep(rep(c("primary", "competitor", "surrogate"), nrow(frame)), split_counts(frame))
}

rpart_predictors <- function(x, surrogate = TRUE, ...) {
  roles <- split_roles(x$frame)
  used <- as.character(rownames(x$splits))
  unique(c(used[roles == "primary"], if (surrogate) used[roles == "surrogate"]))
}

# The improvements of each predictor's splits, summed. Unused predictors come last.
rpart_importance <- function(object, surrogates = FALSE, competes = TRUE, ...) {
  wanted <- c("primary", if (competes) "competitor", if (surrogates) "surrogate")
  counted <- which(split_roles(object$frame) %in% wanted)
  used <- as.character(rownames(object$splits)[counted])
  totals <- vapply(split(as.numeric(object$splits[counted, "improve"]), used), sum, 0)
  unused <- setdiff(names(object$ordered), used)
  importance_frame(c(totals, numeric(length(unused))), c(names(totals), unused))
}
