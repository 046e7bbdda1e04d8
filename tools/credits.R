# Writes inst/AUTHORS: the authors and licence of each crate that a release carries.
request <- "metadata --locked --format-version 1 --all-features --manifest-path src/rust/Cargo.toml"
crates <- jsonlite::fromJSON(system2("cargo", request, stdout = TRUE))$packages
crates <- crates[!is.na(crates$source), ]
authors <- vapply(crates$authors, function(names) toString(sub(" *<.*>", "", names)), "")
authors <- ifelse(nzchar(authors), authors, paste("the", crates$name, "developers"))
writeLines(c(
  "caretrs is by the caretrs authors. Its source package carries these Rust crates, whose licence",
  "texts are beside their code in src/rust/vendor.tar.xz.",
  "",
  sprintf("%s %s (%s): %s", crates$name, crates$version, crates$license, authors)
), "inst/AUTHORS")
