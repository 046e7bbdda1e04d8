# S4 looks only at an object's first class, so the methods and slots that other packages declare for
# caret's classes take our objects only once S4 is told what ours extend.
methods::setLoadAction(function(namespace) {
  for (class in c("train", "preProcess", "confusionMatrix", "resamples", "rfe")) {
    methods::setOldClass(c(paste0("caretrs_", class), class), where = namespace)
  }
}, "old_classes")
