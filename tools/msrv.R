# Finds the Rust toolchain and holds it to the version that DESCRIPTION asks for.

rust_version_needed <- function() {
  requirements <- read.dcf("DESCRIPTION", "SystemRequirements")
  numeric_version(sub(".*rustc >= ([0-9.]+).*", "\\1", requirements))
}

refuse_toolchain <- function(problem) {
  stop(
    problem, "\n",
    "caretrs needs cargo and rustc ", rust_version_needed(), " or later.\n",
    "Install them with rustup (https://rustup.rs), or run `rustup update stable`,\n",
    "then restart R and install caretrs again.",
    call. = FALSE
  )
}

# The version of `tool`, or an error that says what to install.
rust_tool_version <- function(tool) {
  if (!nzchar(Sys.which(tool))) {
    refuse_toolchain(sprintf("`%s` is neither on the PATH nor in ~/.cargo/bin.", tool))
  }
  report <- suppressWarnings(system2(tool, "--version", stdout = TRUE))[1]
  digits <- regmatches(report, regexpr("[0-9]+\\.[0-9]+\\.[0-9]+", report))
  if (!length(digits)) {
    refuse_toolchain(sprintf("`%s --version` failed.", tool))
  }
  if (numeric_version(digits) < rust_version_needed()) {
    refuse_toolchain(sprintf("%s %s is too old.", tool, digits))
  }
  message("Using ", report)
  numeric_version(digits)
}
