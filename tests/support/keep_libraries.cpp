// Mesa's driver is unloaded at exit, and what its globals held would then look leaked to the address
// sanitizer.

extern "C" int dlclose(void* /*library*/) {
    return 0;
}
