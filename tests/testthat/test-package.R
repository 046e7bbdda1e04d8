test_that("no name is defined twice in the sources", {
  # Under R CMD check the sources lie beside the tests' folder.
  folders <- test_path(c("../../R", "../../00_pkg_src/caretrs/R"))
  files <- list.files(folders, "\\.R$", full.names = TRUE)
  skip_if(!length(files), "The sources are not at hand")
  assigned <- function(call) if (is.call(call) && identical(call[[1]], quote(`<-`))) deparse(call[[2]])
  names <- unlist(lapply(files, function(file) lapply(parse(file, keep.source = FALSE), assigned)))
  expect_identical(names[duplicated(names)], character())
})
