# A second definition would silently replace the first.
defined_twice <- function(files) {
  assigned <- function(call) {
    if (is.call(call) && identical(call[[1]], quote(`<-`))) deparse(call[[2]])
  }
  names <- unlist(lapply(files, function(file) lapply(parse(file, keep.source = FALSE), assigned)))
  names[duplicated(names)]
}

test_that("no name is defined twice in the sources or the test helpers", {
  # Under R CMD check the sources lie beside the tests' folder.
  sources <- list.files(test_path(c("../../R", "../../00_pkg_src/caretrs/R")), full.names = TRUE)
  helpers <- list.files(test_path(), "^helper", full.names = TRUE)
  expect_identical(defined_twice(c(sources, helpers)), character())
})
