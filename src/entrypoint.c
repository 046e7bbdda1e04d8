// R looks for R_init_caretrs. Calling into Rust from here also keeps the linker from
// discarding the static library.

void R_init_caretrs_extendr(void *dll);
void caretrs_register_all_but(void *dll);

void R_init_caretrs(void *dll) {
    R_init_caretrs_extendr(dll);
    caretrs_register_all_but(dll);
}
