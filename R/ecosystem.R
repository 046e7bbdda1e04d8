# S4 looks only at an object's first class, so the methods and slots that other packages declare for
# caret's fits take ours only once S4 is told that they extend "train".
methods::setLoadAction(
  function(namespace) methods::setOldClass(c("caretrs_train", "train"), where = namespace),
  "old_classes"
)
