# Writes src/Makevars(.win) from its template. `configure` runs this file.
source("tools/msrv.R")

windows <- .Platform$OS.type == "windows"
home <- Sys.getenv(if (windows) "USERPROFILE" else "HOME")
Sys.setenv(PATH = paste0(Sys.getenv("PATH"), .Platform$path.sep, home, "/.cargo/bin"))
invisible(rust_tool_version("cargo"))
rustc <- rust_tool_version("rustc")

vendored <- file.exists("src/rust/vendor.tar.xz")
debug <- nzchar(Sys.getenv("DEBUG"))
# A developer's own target directory outlives the installation, which keeps rebuilds short.
own_target <- chartr("\\", "/", Sys.getenv("CARGO_TARGET_DIR"))

cargo_flags <- c(
  "--locked",
  if (!debug) "--release",
  if (vendored) "--offline --jobs 2 --config rust/vendor-config.toml",
  # The 512-bit instructions are stable from this version. They are still picked at run time.
  if (rustc >= "1.89") "--features avx512"
)
settings <- c(
  CARGO_FLAGS = paste(cargo_flags, collapse = " "),
  CARGO_HOME = if (vendored) "CARGO_HOME=\"$(CURDIR)/.cargo\"" else "",
  PROFILE = if (debug) "debug" else "release",
  TARGET_DIR = if (nzchar(own_target)) own_target else "rust/target",
  CLEAN_TARGET = if (debug || nzchar(own_target)) "" else "$(TARGET_DIR)"
)

makevars <- if (windows) "src/Makevars.win" else "src/Makevars"
lines <- readLines(paste0(makevars, ".in"))
for (name in names(settings)) {
  lines <- gsub(paste0("@", name, "@"), settings[[name]], lines, fixed = TRUE)
}
# A binary connection keeps the LF line ends that make needs on Windows.
connection <- file(makevars, "wb")
writeLines(lines, connection)
close(connection)
