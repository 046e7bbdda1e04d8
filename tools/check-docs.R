# Checks that the reference index names each help page once, and that the examples of each export's
# page use that export.

pages <- tools::Rd_db(dir = ".")

tagged <- function(page, tag) {
  unlist(Filter(function(part) identical(attr(part, "Rd_tag"), tag), page))
}

example_words <- function(page) {
  unlist(strsplit(toString(tagged(page, "\\examples")), "[^[:alnum:]._]+"))
}

exports <- parseNamespaceFile(basename(getwd()), "..")$exports
shown <- unlist(lapply(pages, function(x) intersect(tagged(x, "\\alias"), example_words(x))))
topics <- vapply(pages, tagged, "", "\\name")
indexed <- unlist(lapply(yaml::read_yaml("_pkgdown.yml")$reference, `[[`, "contents"))

problems <- c(
  sprintf("No example on its help page uses %s.", setdiff(exports, shown)),
  sprintf("_pkgdown.yml lacks %s.", setdiff(topics, indexed)),
  sprintf("_pkgdown.yml names %s, which is no help page.", setdiff(indexed, topics)),
  sprintf("_pkgdown.yml repeats %s.", indexed[duplicated(indexed)])
)
writeLines(problems)
quit(status = as.integer(length(problems) > 0))
