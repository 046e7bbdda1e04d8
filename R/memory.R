# Refusing what cannot fit, before anything is allocated. `what` names the arguments to blame.

# For a result of `bytes`.
check_size <- function(bytes, what) {
  limit <- min(getOption("caretrs.max_bytes", 8 * 1024^3), mem.maxVSize() * 1024^2)
  if (bytes > limit) {
    abort(
      "%s would need %.3g GB, over the limit of %.3g GB (option `caretrs.max_bytes`).",
      what, bytes / 1024^3, limit / 1024^3
    )
  }
  check_room(bytes, what)
}

# For working memory, which only the caps of the process limit. Rust ends R when an allocation
# fails, so this comes before any native call that needs much, and `bytes` errs on the high side.
check_room <- function(bytes, what) {
  if (has_room(bytes)) {
    return(invisible())
  }
  gc()
  if (!has_room(bytes)) {
    abort("%s would need %.3g GB, which is more memory than R has left.", what, bytes / 1024^3)
  }
}

# In a container, asking reads a file, which small calls would feel.
worth_asking <- function(bytes) bytes > 8 * 1024^2

has_room <- function(bytes) !worth_asking(bytes) || native(rs_fits(bytes))

# As many of `threads` as there is room for, if `each` takes so many bytes besides the `shared`.
threads_with_room <- function(each, what, shared = 0, threads = thread_count()) {
  if (!worth_asking(shared + threads * each)) {
    return(threads)
  }
  # A thread's stack, and the address space that glibc sets aside for its heap.
  overhead <- 66 * 1024^2
  while (threads > 1L && !has_room(shared + threads * (each + overhead))) threads <- threads %/% 2L
  if (threads == 1L) check_room(shared + each, what)
  threads
}
